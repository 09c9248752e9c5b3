// Package grid is the cold code of the count-min sketches: their limits, their
// layout, and arithmetic on whole pages of counters.
package grid

import (
	"errors"
	"strconv"

	"gno.land/p/sketch/internal/pages/v0"
)

const (
	MinWidth = 4
	MaxWidth = 65536
	MinDepth = 1
	MaxDepth = 16

	FNV1a, SHA256 = 0, 1

	// minColumns keeps a key's rows nearly independent although they share a page.
	minColumns = 64
)

var (
	ErrBadWidth = errors.New("countminsketch: sketches that merge need the same width, and a new one needs a width of 4 to 65536")
	ErrBadDepth = errors.New("countminsketch: sketches that merge need the same depth, and a new one needs a depth of 1 to 16")
	ErrBadCount = errors.New("countminsketch: count must be at least 1")
	ErrBadHash  = errors.New("countminsketch: Hash must be FNV1a or SHA256")

	ErrBadCounterBits = errors.New("countminsketch: CounterBits must be 16, 32 or 64, or 0 for 64")
)

// Check returns the error for a shape outside the limits.
func Check(width, depth, counterBits, hash int) error {
	if width < MinWidth || width > MaxWidth {
		return ErrBadWidth
	}
	if depth < MinDepth || depth > MaxDepth {
		return ErrBadDepth
	}
	if counterBits != 16 && counterBits != 32 && counterBits != 64 {
		return ErrBadCounterBits
	}
	if hash != FNV1a && hash != SHA256 {
		return ErrBadHash
	}
	return nil
}

// Salt returns what SHA256 puts before a key, and "" for FNV1a.
func Salt(seed uint64, hash int) string {
	if hash == FNV1a {
		return ""
	}
	return strconv.FormatUint(seed, 10) + ":"
}

// Layout returns the number of pages, and of columns that each has room for,
// when a cell takes cellSize bytes. Column c lies in page c%count, so where
// count does not divide width the later pages leave their last column unused.
func Layout(width, depth, cellSize int) (count, columns int) {
	count = pages.Count(width * depth * cellSize)
	if count > width/minColumns {
		count = width / minColumns
	}
	if count == 0 {
		count = 1
	}
	return count, (width + count - 1) / count
}

// Used returns the number of columns that lie in page p of count.
func Used(width, count, p int) int {
	return (width - p + count - 1) / count
}
