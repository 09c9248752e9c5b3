package decaytopk

import "fmt"

func Example() {
	tags := MustNew(32, 100)
	tags.AddN("old-news", 12, 0)
	tags.AddN("fresh", 4, 200)

	// Two half-lives on, 12 arrivals weigh as much as 3.
	for _, entry := range tags.Top(10, 200) {
		fmt.Println(entry.Key, entry.Upper/Scale)
	}
	// Output:
	// fresh 4
	// old-news 3
}

func ExampleTable_Estimate() {
	tags := MustNew(1, 100)
	tags.AddN("first", 3, 0)

	// A key takes the place only once it may have come as often as its holder.
	for i := 0; i < 3; i++ {
		evicted, _ := tags.Add("second", 0)
		entry := tags.Estimate("second", 0)
		fmt.Printf("%d to %d, evicted %q\n", entry.Lower/Scale, entry.Upper/Scale, evicted)
	}
	// Output:
	// 0 to 1, evicted ""
	// 0 to 2, evicted ""
	// 1 to 3, evicted "first"
}

func ExampleTable_SetConfig() {
	tags := MustNew(32, 100)
	tags.AddN("gno", 8, 5000)

	// From height 5,100, where the count is 4, it halves every 1,000 blocks.
	if err := tags.SetConfig(Config{Capacity: 64, HalfLife: 1000}, 5100); err != nil {
		panic(err)
	}
	fmt.Println(tags.Estimate("gno", 5100).Lower/Scale, tags.Estimate("gno", 6100).Lower/Scale)
	// Output:
	// 4 2
}
