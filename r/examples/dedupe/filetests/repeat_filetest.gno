// PKGPATH: gno.land/r/test/repeat
package repeat

import (
	"testing"

	"gno.land/r/sketch/examples/dedupe"
)

func main(cur realm) {
	dedupe.Submit(cross(cur), "1", "hello")
	testing.SkipHeights(25_000)
	dedupe.Submit(cross(cur), "1", "hello again")
}

// Error:
// this id was used already, or looks so: if it is new, choose another
