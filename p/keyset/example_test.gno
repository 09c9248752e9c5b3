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

func ExampleSet_LoadPiece() {
	ours, theirs := New(), New()
	ours.Add("alice")
	theirs.Add("bob")
	const n = 4
	for i := 0; i < n; i++ {
		piece, err := theirs.EncodePiece(i, n)
		if err != nil {
			panic(err)
		}
		if err := ours.LoadPiece(i, n, piece); err != nil {
			panic(err)
		}
	}
	fmt.Println(ours.Contains("alice"), ours.Contains("bob"))
	// Output:
	// false true
}
