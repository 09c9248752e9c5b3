// PKGPATH: gno.land/r/test/decay
package decay

import (
	"testing"

	"gno.land/r/sketch/examples/trending"
)

func main(cur realm) {
	for i := 0; i < 6; i++ {
		trending.Vote(cross(cur), "old-news")
	}
	testing.SkipHeights(50_000)
	trending.Vote(cross(cur), "fresh")
	trending.Vote(cross(cur), "fresh")
	println(trending.Render(""))
}

// Output:
// # Trending tags
//
// A vote's weight halves in about a day. [Vote](/r/sketch/examples/trending$help&func=Vote)
//
// 1. `fresh`: at least 2.0
// 2. `old-news`: at least 1.5
