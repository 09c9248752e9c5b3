// Package window counts how often each key was seen lately, and throttles keys
// that come too often, in storage that is fixed by the constructor.
//
// Heights are cut into periods of a fixed number of blocks, and a sketch keeps
// this period and the last. An answer at height h covers the heights from
// (h/blocks-1)*blocks to h: more than the last blocks, and at most twice as many.
package window

import (
	"errors"

	"gno.land/p/sketch/internal/grid/v0"
	"gno.land/p/sketch/internal/pages/v0"
)

// The limits of a shape. Any width between them will do.
const (
	MinWidth = grid.MinWidth // 4
	MaxWidth = grid.MaxWidth // 65536
	MinDepth = grid.MinDepth // 1
	MaxDepth = grid.MaxDepth // 16
)

var (
	ErrBadWidth  = grid.ErrBadWidth
	ErrBadDepth  = grid.ErrBadDepth
	ErrBadCount  = grid.ErrBadCount
	ErrBadBlocks = errors.New("countminsketch/window: a period must be at least 1 block")
)

// Sketch is two count-min sketches that take turns, one for the even periods
// and one for the odd. Each has half of every page, so a call loads one page.
// Moving to a new period only shifts the flags, however long the idle.
//
// Counters are 8 bytes, highest first, so that they compare as strings. Windows
// are never merged, so they are always conservative: a counter rises only as far
// as it must, and fewer innocent keys are refused.
//
// Whoever holds a *Sketch can change it. Give other realms numbers, never the
// pointer.
type Sketch struct {
	width, depth int
	blocks       int64 // in a period
	period       int64 // the latest that was written

	// See package pages.
	pageCount                  int
	columns                    int // of a page
	flags, lastFlags           string
	root0, root1, root2, root3 any
}

// New returns an empty sketch of depth rows by width counters, whose periods
// are blocks long.
func New(width, depth int, blocks int64) (*Sketch, error) {
	if err := grid.Check(width, depth, 64); err != nil {
		return nil, err
	}
	if blocks < 1 {
		return nil, ErrBadBlocks
	}
	s := &Sketch{width: width, depth: depth, blocks: blocks}
	s.pageCount, s.columns = grid.Layout(width, depth, 2*8)
	s.flags, s.lastFlags = pages.Zeros(s.pageCount), pages.Zeros(s.pageCount)
	s.root0, s.root1, s.root2, s.root3 = pages.New(s.pageCount, s.columns*depth*2*8)
	return s, nil
}
