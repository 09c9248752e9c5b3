package hyperloglog

import (
	"strconv"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func sketchOf(from, to int) *Sketch {
	s := NewDefault()
	for i := from; i < to; i++ {
		s.Add(strconv.Itoa(i))
	}
	return s
}

func assertSame(t *testing.T, want, got *Sketch) {
	t.Helper()
	uassert.True(t, string(want.Encode()) == string(got.Encode()), "the registers differ")
	uassert.Equal(t, want.zeros, got.zeros)
	uassert.Equal(t, want.sum, got.sum)
}

func TestMergeIsTheUnion(t *testing.T) {
	whole, union := sketchOf(0, 600), NewDefault()
	for _, part := range []*Sketch{NewDefault(), sketchOf(0, 1), sketchOf(0, 400), sketchOf(200, 600), union} {
		uassert.NoError(t, union.Merge(part))
	}
	assertSame(t, whole, union)
}

// Reset leaves the old registers in their pages.
func TestNothingReturnsAfterReset(t *testing.T) {
	s := sketchOf(100, 400)
	clone := s.Clone()
	s.Reset()
	s.Add("0")
	uassert.NoError(t, s.Merge(sketchOf(0, 20)))
	assertSame(t, sketchOf(0, 20), s)
	assertSame(t, sketchOf(100, 400), clone)
}
