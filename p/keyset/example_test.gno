package keyset

import "fmt"

func Example() {
	voted := New()
	fmt.Println(voted.Add("alice"), voted.Add("bob"), voted.Add("alice"))
	fmt.Println(voted.Contains("alice"), voted.Contains("carol"), voted.Len())
	fmt.Println(voted.Remove("alice"), voted.Contains("alice"), voted.Len())
	// Output:
	// true true false
	// true false 2
	// true false 1
}

func ExampleSet_MergeEncoded() {
	ours, theirs := New(), New()
	ours.Add("alice")
	theirs.Add("alice")
	theirs.Add("bob")
	if err := ours.MergeEncoded(theirs.Encode()); err != nil {
		panic(err)
	}
	fmt.Println(ours.Len(), ours.Contains("bob"))
	// Output:
	// 2 true
}
