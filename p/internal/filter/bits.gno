package filter

import (
	"gno.land/p/sketch/internal/packing/v0"
	"gno.land/p/sketch/internal/pages/v0"
)

// Bits are counted in a tally, which says how often each value of a byte was seen.
// That is one cheap step for a byte, and Ones turns it into bits once for all pages.

// NewTally returns a tally of no bytes.
func NewTally() []int { return make([]int, 256) }

// Ones returns the number of bits set in a tally's bytes, and spoils the tally.
func Ones(tally []int) (set int) {
	for top := 128; top > 0; top /= 2 { // count the top bit, and then drop it
		for rest, n := range tally[top : 2*top] {
			set += n
			tally[rest] += n
		}
	}
	return set
}

// Tally adds page's bytes to tally.
func Tally(tally []int, page string) {
	blank := pages.Zeros(len(page))
	for _, span := range pages.Spans(page, blank, blank) {
		for _, b := range []byte(page[span[0]:span[1]]) {
			tally[b]++
		}
	}
}

// TallyPacked is Tally for a packed page.
func TallyPacked(tally []int, packed string) {
	listed, page := packing.Listed(packed)
	tally[1] += listed
	if page != "" {
		Tally(tally, page)
	}
}

// TallyChange adds page's bytes to tally, and takes old's away. It is cheap where
// the two differ little, as the filters of a list do before and after an edit.
func TallyChange(tally []int, page, old string) {
	for _, span := range pages.Spans(page, old, old) {
		gone := old[span[0]:span[1]]
		for i, b := range []byte(page[span[0]:span[1]]) {
			tally[b]++
			tally[gone[i]]--
		}
	}
}

// Unite sets in page p the bits of other, and tallies those that were not yet set.
// It returns flags with that page live.
func Unite(tally []int, roots []any, flags string, p int, other string) string {
	if flags[p] == pages.Blank {
		Tally(tally, other)
		return pages.Set(roots, flags, p, other)
	}
	page := pages.At(roots, p)
	for _, span := range pages.Spans(other, pages.Zeros(len(other)), string(page)) {
		into := page[span[0]:]
		for i, b := range []byte(other[span[0]:span[1]]) {
			tally[b&^into[i]]++
			into[i] |= b
		}
	}
	return flags
}

// Intersect clears in page the bits that other lacks, and tallies those that were set.
func Intersect(tally []int, page []byte, other string) {
	for _, span := range pages.Spans(string(page), pages.Zeros(len(other)), other) {
		into := page[span[0]:]
		for i, b := range []byte(other[span[0]:span[1]]) {
			tally[into[i]&^b]++
			into[i] &= b
		}
	}
}

// Or sets in page the bits of other. It costs half of what Unite does.
func Or(page []byte, other string) {
	for _, span := range pages.Spans(other, pages.Zeros(len(other)), string(page)) {
		into := page[span[0]:]
		for i, b := range []byte(other[span[0]:span[1]]) {
			into[i] |= b
		}
	}
}
