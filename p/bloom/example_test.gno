package bloom

import "fmt"

func Example() {
	seen, _ := New(1000, 0.01)
	fmt.Println(seen.Add("alice"), seen.Add("alice"))
	fmt.Println(seen.Contains("alice"), seen.Contains("bob"), seen.Count())
	// Output:
	// true false
	// true false 1
}

func ExampleFilter_Intersect() {
	monday, _ := New(1000, 0.01)
	tuesday := monday.Clone()
	monday.Add("alice")
	monday.Add("bob")
	tuesday.Add("bob")

	monday.Intersect(tuesday)
	fmt.Println(monday.Contains("alice"), monday.Contains("bob"))
	// Output:
	// false true
}
