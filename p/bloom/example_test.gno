package bloom

import "fmt"

func Example() {
	seen := MustNew(1000, 0.01)
	fmt.Println(seen.Add("alice"), seen.Add("alice"))
	fmt.Println(seen.Contains("alice"), seen.Contains("bob"), seen.Count())
	// Output:
	// true false
	// true false 1
}

func ExampleFilter_Intersect() {
	monday := MustNew(1000, 0.01)
	tuesday := monday.Clone()
	monday.Add("alice")
	monday.Add("bob")
	tuesday.Add("bob")

	monday.Intersect(tuesday)
	fmt.Println(monday.Contains("alice"), monday.Contains("bob"))
	// Output:
	// false true
}

func ExampleFilter_LoadPiece() {
	live, next := MustNew(10_000, 0.01), MustNew(10_000, 0.01)
	live.Add("dropped")
	next.Add("added")

	// Each piece could travel in a transaction of its own.
	for i := 0; i < 3; i++ {
		piece, err := next.EncodePiece(i, 3)
		if err == nil {
			err = live.LoadPiece(i, 3, piece)
		}
		if err != nil {
			panic(err)
		}
	}
	fmt.Println(live.Contains("dropped"), live.Contains("added"))
	// Output:
	// false true
}
