// PKGPATH: gno.land/r/test/limit
package limit

import (
	"testing"

	"gno.land/r/sketch/examples/throttle"
)

func main(cur realm) {
	for i := 0; i < 20; i++ {
		throttle.Call(cross(cur))
	}
	println(throttle.Remaining(cur.Address()), throttle.Remaining("g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq"))
	println(revive(func() { throttle.Call(cross(cur)) }))
	testing.SkipHeights(49)
	println(revive(func() { throttle.Call(cross(cur)) }))
	testing.SkipHeights(1)
	println(throttle.Remaining(cur.Address()))
}

// Output:
// 0 20
// too many calls: try again in 50 blocks (about 3 minutes)
// too many calls: try again in 1 block (about 1 minute)
// 1
