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
	println(throttle.Remaining(cur.Address()), throttle.Remaining("g1someoneelse"))
	testing.SkipHeights(1000)
	println(revive(func() { throttle.Call(cross(cur)) }))
}

// Output:
// 0 20
// too many calls: the limit is 20 in this period of 1000 blocks and the last
