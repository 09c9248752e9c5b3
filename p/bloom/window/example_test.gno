package window

import "fmt"

func Example() {
	seen := MustNew(1000, 0.001, 100)
	seen.Add("alice", 150)
	fmt.Println(seen.Contains("alice", 299), seen.Contains("alice", 300))
	// Output:
	// true false
}
