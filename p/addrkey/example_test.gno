package addrkey

import "fmt"

func ExampleParse() {
	for _, typed := range []string{
		"g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq",
		"G1U7Y667Z64X2H7VC6FMPCPRGEY4CK233JAWW9ZQ", // in capitals
		"g1u7y667z64x2h7vc6fmpcprgey4ck233jgj7f8z", // with a bech32m checksum
		"g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zp", // with a typo
	} {
		if key, err := Parse(typed); err == nil {
			fmt.Println(key)
		} else {
			fmt.Println("refused")
		}
	}
	// Output:
	// g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq
	// g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq
	// g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq
	// refused
}
