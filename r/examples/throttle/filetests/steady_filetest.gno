// PKGPATH: gno.land/r/test/steady
package steady

import (
	"testing"

	"gno.land/r/sketch/examples/throttle"
)

// A caller who keeps to 20 calls an hour for five hours is never refused.
func main(cur realm) {
	for i := 0; i < 100; i++ {
		throttle.Call(cross(cur))
		testing.SkipHeights(50)
	}
	println(throttle.Remaining(cur.Address()))
}

// Output:
// 20
