package countminsketch

import "fmt"

func Example() {
	views := NewDefault()
	views.Add("home")
	views.Add("home")
	views.AddN("about", 5)

	fmt.Println(views.Estimate("home"), views.Estimate("about"), views.MightHave("shop"))
	// Output:
	// 2 5 false
}

func ExampleSize() {
	// Over by at most 0.1% of the total, 99 times in 100.
	width, depth, _ := Size(0.001, 0.01)
	s, _ := NewWith(Config{Width: width, Depth: depth, CounterBits: 32})
	s.AddN("a", 1_000_000)

	fmt.Println(width, depth, s.ErrorBound())
	// Output:
	// 2719 5 1000
}

func ExampleDecode() {
	theirs := NewDefault()
	theirs.AddN("home", 3)
	data := theirs.Encode()

	ours := NewDefault()
	ours.Add("home")
	if config, err := DecodeConfig(data); err != nil || config != ours.Config() {
		panic("not a sketch of our shape")
	}
	received, err := Decode(data)
	if err != nil {
		panic(err)
	}
	ours.Merge(received)

	fmt.Println(len(data), ours.Estimate("home"))
	// Output:
	// 33 4
}
