// PKGPATH: gno.land/r/test/recovery
package recovery

import (
	"testing"

	"gno.land/r/sketch/examples/throttle"
)

func main(cur realm) {
	caller := cur.Address()
	for i := 0; i < 20; i++ {
		throttle.Call(cross(cur))
	}
	testing.SkipHeights(2000)
	throttle.Call(cross(cur))
	println(throttle.Remaining(caller))
}

// Output:
// 19
