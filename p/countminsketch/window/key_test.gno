package window

import (
	"math"
	"strconv"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// At these shapes a key has the same columns as in a plain sketch.
func TestHashVectors(t *testing.T) {
	s := MustNew(4, 4, 1)
	_, _, cells := s.locate("alice")
	for r, column := range []int{1, 3, 2, 1} {
		uassert.Equal(t, 8*(4*r+column), cells[r])
	}
	s = MustNew(256, 4, 1)
	p, _, cells := s.locate("alice")
	for r, column := range []int{228, 172, 72, 52} {
		uassert.Equal(t, column, p+cells[r]/8%s.columns*s.pageCount)
	}
}

func TestAgainstExactCounts(t *testing.T) {
	const blocks = 10
	s := MustNew(512, 4, blocks)
	heights := map[string][]int64{}
	for i, height := 0, int64(0); i < 200; i++ {
		key := strconv.Itoa(i * i % 7)
		height += int64(i%3 + i%50/49*25)
		s.Add(key, height)
		heights[key] = append(heights[key], height)

		var exact int64
		for _, at := range heights[key] {
			if at >= (height/blocks-1)*blocks {
				exact++
			}
		}
		uassert.Equal(t, exact, s.Estimate(key, height))
	}
}

func TestExtremes(t *testing.T) {
	s := MustNew(4, 1, 1)
	s.AddN("a", math.MaxInt64, math.MaxInt64-1)
	s.AddN("a", math.MaxInt64, math.MaxInt64)
	s.Add("a", -1) // counts as the latest height
	uassert.Equal(t, int64(math.MaxInt64), s.Estimate("a", 0))
	uassert.False(t, s.Allow("a", math.MaxInt64, 0))
	uassert.False(t, s.Allow("b", -1, 0))
	uassert.ErrorIs(t, s.AddN("a", 0, 0), ErrBadCount)
}
