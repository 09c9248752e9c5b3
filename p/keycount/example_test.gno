package keycount

import "fmt"

func Example() {
	votes := New()
	fmt.Println(votes.Add("gno"))
	fmt.Println(votes.AddN("gno", 4))
	fmt.Println(votes.AddN("gno", -5))
	fmt.Println(votes.Get("gno"), votes.Len())
	// Output:
	// 1 <nil>
	// 5 <nil>
	// 0 <nil>
	// 0 0
}

func ExampleCounts_AddN() {
	balances := New()
	if err := balances.Set("alice", 100); err != nil {
		panic(err)
	}
	for _, amount := range []int64{70, 70} {
		if left, err := balances.AddN("alice", -amount); err != nil {
			fmt.Println("alice has only", left)
		} else if _, err := balances.AddN("bob", amount); err != nil {
			panic(err) // which reverts the debit
		}
	}
	fmt.Println(balances.Get("alice"), balances.Get("bob"))
	// Output:
	// alice has only 30
	// 30 70
}

func ExampleCounts_LoadPiece() {
	ours, theirs := New(), New()
	ours.Add("alice")
	theirs.AddN("bob", 7)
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
	fmt.Println(ours.Get("alice"), ours.Get("bob"))
	// Output:
	// 0 7
}
