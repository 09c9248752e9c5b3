// Package window remembers which keys were seen lately, in storage that is
// fixed by the constructor however many keys arrive.
//
// Heights are cut into periods of a fixed number of blocks, and a filter keeps
// this period and the last. An answer at height h covers the heights from
// (h/blocks-1)*blocks to h: more than the last blocks, and at most twice as many.
package window

import (
	"errors"

	"gno.land/p/sketch/internal/filter/v0"
	"gno.land/p/sketch/internal/pages/v0"
)

const (
	MinFPR  = filter.MinFPR  // 1e-12
	MaxBits = filter.MaxBits // in each period
)

var (
	ErrBadCapacity = filter.ErrBadCapacity
	ErrBadFPR      = filter.ErrBadFPR
	ErrBadBlocks   = errors.New("bloom/window: a period must be at least 1 block")
)

// Filter is two Bloom filters that take turns, one for the even periods and one
// for the odd. Each has half of every page, so a call loads one page. Moving to
// a new period only shifts the flags, however long the idle.
//
// Whoever holds a *Filter can change it. Give other realms answers, never the
// pointer.
type Filter struct {
	hashes       int
	blocks       int64 // in a period
	period       int64 // the latest that was written
	set, lastSet int   // bits, so that FalsePositiveRate loads no page

	// See package pages.
	pageCount                  int
	half                       int // of a page, in bytes
	flags, lastFlags           string
	root0, root1, root2, root3 any
}

// New returns an empty filter whose periods are blocks long. The expected
// false-positive rate of the whole window is at most fpr while no period gets
// more than capacity keys.
func New(capacity int, fpr float64, blocks int64) (*Filter, error) {
	shape, err := filter.Size(capacity, fpr, true)
	if err != nil {
		return nil, err
	}
	if blocks < 1 {
		return nil, ErrBadBlocks
	}
	f := &Filter{hashes: shape.Hashes, blocks: blocks}
	f.pageCount, f.half = shape.Layout()
	f.flags, f.lastFlags = pages.Zeros(f.pageCount), pages.Zeros(f.pageCount)
	f.root0, f.root1, f.root2, f.root3 = pages.New(f.pageCount, 2*f.half)
	return f, nil
}
