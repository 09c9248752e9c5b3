package decaytopk

import "fmt"

func Example() {
	tags, _ := New(32, 100)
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
	tags, _ := New(1, 100)
	tags.AddN("first", 3, 0)
	evicted, _ := tags.Add("second", 0)

	// The table cannot tell how many of the first three were "second".
	entry := tags.Estimate("second", 0)
	fmt.Println(evicted, entry.Lower, entry.Upper)
	// Output:
	// first 1000 4000
}
