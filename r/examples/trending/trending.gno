// Package trending is a leaderboard of tags whose votes fade, with a moderator
// who can take a tag down. Anyone can vote any number of times, so it shows
// activity and must not decide anything of value.
package trending

import (
	"chain/runtime"
	"strconv"

	"gno.land/p/nt/bptree/v0"
	"gno.land/p/nt/markdown/sanitize/v0"
	"gno.land/p/sketch/decaytopk/v0"
)

const halfLife = 25_000 // blocks: about a day

var (
	board     *decaytopk.Table
	banned    = bptree.NewBPTree32() // exact, since only the moderator can grow it
	moderator address
)

func init(cur realm) {
	moderator = cur.Previous().Address()
	var err error
	if board, err = decaytopk.New(64, halfLife); err != nil {
		panic(err)
	}
}

// Vote counts one vote for tag.
func Vote(cur realm, tag string) {
	if !isTag(tag) {
		panic("a tag must be 1 to 32 lower-case letters, digits or hyphens")
	}
	if banned.Has(tag) {
		panic("this tag is banned")
	}
	if _, err := board.Add(tag, runtime.ChainHeight()); err != nil {
		panic(err)
	}
}

// Ban takes tag off the board and keeps it off.
func Ban(cur realm, tag string) {
	assertModerator(cur.Previous().Address())
	banned.Set(tag, true)
	board.Remove(tag)
}

// Unban lets tag start again from no votes.
func Unban(cur realm, tag string) {
	assertModerator(cur.Previous().Address())
	banned.Remove(tag)
}

// Render lists the ten leading tags.
func Render(string) string {
	page := "# Trending tags\n\nA vote's weight halves in about a day. [Vote](/r/sketch/examples/trending$help&func=Vote)\n\n"
	for i, entry := range board.Top(10, runtime.ChainHeight()) {
		// Lower is what the tag has surely earned. Upper may include an evicted tag's votes.
		votes := strconv.FormatFloat(float64(entry.Lower)/decaytopk.Scale, 'f', 1, 64)
		page += strconv.Itoa(i+1) + ". " + sanitize.InlineCode(entry.Key) + ": at least " + votes + "\n"
	}
	return page
}

func assertModerator(caller address) {
	if caller != moderator {
		panic("only the moderator may do this")
	}
}

// isTag allows one spelling of each tag, so that a ban cannot be dodged with
// capitals or invisible characters.
func isTag(tag string) bool {
	if tag == "" || len(tag) > 32 {
		return false
	}
	for _, c := range tag {
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-' {
			return false
		}
	}
	return true
}
