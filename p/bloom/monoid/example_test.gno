package monoid

import "fmt"

func Example() {
	m := Bloom()
	union := m.Identity()
	for _, key := range []string{"alice", "bob", "alice"} {
		var err error
		if union, err = m.Combine(union, Single(key)); err != nil {
			panic(err)
		}
	}

	found, _ := Contains(union, "bob")
	_, _, count, _ := Inspect(union)
	fmt.Println(found, count, len(union))
	// Output:
	// true 2 48
}
