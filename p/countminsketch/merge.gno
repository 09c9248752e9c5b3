package countminsketch

import (
	"math"

	"gno.land/p/sketch/internal/grid/v0"
	"gno.land/p/sketch/internal/pages/v0"
)

// Merge adds other's counts to s. It returns ErrBadWidth or ErrBadDepth for
// another width or depth, and ErrShape for nil or any other difference in
// Config. Its cost grows with the counters that other uses.
//
// The first two errors are those of gno.land/p/moul/x/daily/countminsketch/v0,
// which this package can replace.
func (s *Sketch) Merge(other *Sketch) error {
	switch {
	case other == nil || other.pageCount == 0:
		return ErrShape
	case other.width != s.width:
		return ErrBadWidth
	case other.depth != s.depth:
		return ErrBadDepth
	case other.Config() != s.Config():
		return ErrShape
	}
	roots, others := rootsOf(s), rootsOf(other)
	for p, flag := range []byte(other.flags) {
		switch {
		case flag == pages.Blank:
		case s.flags[p] == pages.Blank:
			s.flags = pages.Set(roots, s.flags, p, string(pages.At(others, p)))
		default:
			grid.Add(pages.At(roots, p), string(pages.At(others, p)), s.plane, s.full)
		}
	}
	if other.total > math.MaxInt64-s.total {
		s.total = math.MaxInt64
	} else {
		s.total += other.total
	}
	return nil
}

// MergeEncoded adds the counts that data encodes. No bytes can make it grow or
// break s, but they can claim any counts. It returns ErrShape for any other Config,
// before it reads a counter, and ErrCorrupt for bytes that do not decode. It costs
// a Decode and a Merge.
func (s *Sketch) MergeEncoded(data []byte) error {
	if config, err := DecodeConfig(data); err == nil && config != s.Config() {
		return ErrShape
	}
	other, err := Decode(data)
	if err != nil {
		return err
	}
	return s.Merge(other)
}

// Clone returns a copy that shares no storage with s.
func (s *Sketch) Clone() *Sketch {
	clone := *s
	clone.root0, clone.root1, clone.root2, clone.root3 = pages.Clone(rootsOf(s), s.flags, s.size)
	return &clone
}
