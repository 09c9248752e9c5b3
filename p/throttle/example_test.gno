package throttle

import "fmt"

func Example() {
	calls := MustNew(256, 20, 1000) // 20 calls in 1,000 blocks: one back every 50
	fmt.Println(calls.AllowN("alice", 18, 100), calls.Remaining("alice", 100))
	fmt.Println(calls.AllowN("alice", 5, 100), calls.RetryAfter("alice", 5, 100))
	fmt.Println(calls.AllowN("alice", 5, 250), calls.Remaining("alice", 250))
	fmt.Println(calls.Remaining("alice", 1250), calls.Remaining("bob", 250))
	// Output:
	// true 2
	// false 150
	// true 0
	// 20 20
}

func ExampleNewWith() {
	// One call every 10 blocks, and up to 3 saved for later.
	calls, err := NewWith(Config{Callers: 100, Limit: 1, Blocks: 10, Burst: 3})
	if err != nil {
		panic(err)
	}
	for _, height := range []int64{0, 0, 0, 0, 9, 10} {
		fmt.Println(height, calls.Allow("alice", height))
	}
	// Output:
	// 0 true
	// 0 true
	// 0 true
	// 0 false
	// 9 false
	// 10 true
}

func ExampleLimiter_Forgive() {
	calls := MustNew(100, 1, 1000)
	calls.Allow("alice", 5)
	calls.Allow("bob", 5)
	calls.Forgive("alice")
	fmt.Println(calls.Allow("alice", 6), calls.Allow("bob", 6))
	// Output:
	// true false
}

func ExampleLimiter_SetConfig() {
	calls := MustNew(256, 20, 1000)
	calls.AllowN("alice", 6, 100)

	config := calls.Config()
	config.Limit, config.Burst = 10, 10 // one call back every 100 blocks
	if err := calls.SetConfig(config, 100); err != nil {
		panic(err)
	}
	fmt.Println(calls.Remaining("alice", 100), calls.Remaining("alice", 200), calls.Remaining("bob", 100))
	// Output:
	// 4 5 10
}
