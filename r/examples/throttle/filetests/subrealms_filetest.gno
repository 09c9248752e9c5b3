// PKGPATH: gno.land/r/test/subrealms
package subrealms

import (
	"strconv"

	"gno.land/r/sketch/examples/throttle"
)

func main(cur realm) {
	for i := 0; i < 21; i++ {
		sub := cur.Sub(strconv.Itoa(i))
		throttle.Call(cross(sub))
	}
}

// Error:
// too many calls: try again in 50 blocks (about 3 minutes)
