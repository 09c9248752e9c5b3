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
	width, depth, err := Size(0.001, 0.01)
	if err != nil {
		panic(err)
	}
	s := MustNew(width, depth)
	s.AddN("a", 1_000_000)

	fmt.Println(width, depth, s.ErrorBound())
	// Output:
	// 2719 5 1000
}

func ExampleSketch_MergeEncoded() {
	ours, theirs := NewDefault(), NewDefault()
	ours.Add("home")
	theirs.AddN("home", 3)

	fmt.Println(ours.MergeEncoded(theirs.Encode()) == nil, ours.Estimate("home"))
	fmt.Println(ours.MergeEncoded(MustNew(512, 4).Encode()) == ErrShape)
	// Output:
	// true 4
	// true
}
