package window

import "fmt"

func ExampleSketch_Allow() {
	calls := MustNew(512, 4, 100)
	for _, height := range []int64{10, 20, 30, 199, 200} {
		fmt.Println(height, calls.Allow("alice", 2, height))
	}
	// Output:
	// 10 true
	// 20 true
	// 30 false
	// 199 false
	// 200 true
}
