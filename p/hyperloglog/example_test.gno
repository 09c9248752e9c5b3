package hyperloglog

import (
	"fmt"
	"strconv"
)

func Example() {
	visitors := NewDefault()
	for _, name := range []string{"alice", "bob", "alice"} {
		visitors.Add(name)
	}
	fmt.Println(visitors.Count())
	// Output:
	// 2
}

func ExampleSketch_Merge() {
	monday, tuesday := NewDefault(), NewDefault()
	for i := 0; i < 1000; i++ {
		monday.Add("user" + strconv.Itoa(i))
		tuesday.Add("user" + strconv.Itoa(i+500)) // half of them came on Monday too
	}
	both := monday.Clone()
	if err := both.Merge(tuesday); err != nil {
		panic(err)
	}
	fmt.Println(monday.Count(), tuesday.Count(), both.Count())
	// Output:
	// 1001 999 1492
}
