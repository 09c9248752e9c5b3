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
// [Vote](/r/sketch/examples/trending$help&func=Vote) for any tag of 1 to 32 lower-case letters, digits or hyphens. A vote counts 1 at first, and its weight halves every 25000 blocks, about a day.
//
// 1. `fresh`: at least 2.00
// 2. `old-news`: at least 1.50
//
// Each number is the weight of the votes that the tag has surely had, rounded down. The realm keeps 64 tags and shows up to 10. A tag can have had more votes while it was not among those kept.
//
// ---
//
// An example of [decaytopk](/p/sketch/decaytopk/v0) · [Source](/r/sketch/examples/trending$source&file=trending.gno)
