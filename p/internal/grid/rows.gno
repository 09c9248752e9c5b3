package grid

import (
	"math"

	"gno.land/p/sketch/internal/pages/v0"
)

// Rows checks, a page at a time, that counters could have come from counting. It
// sums each plane of a row apart, and so never puts a counter together.
type Rows struct {
	columns   int
	full      uint64
	sums      []int64 // at most MaxInt64
	saturated []bool
}

// NewRows returns a check for pages of depth rows by columns counters, which
// are full at full.
func NewRows(depth, columns int, full uint64) *Rows {
	return &Rows{columns: columns, full: full, sums: make([]int64, depth), saturated: make([]bool, depth)}
}

// Scan adds a page with used columns to the rows' sums. It reports false for a
// counter that is over full or in an unused column.
func (rows *Rows) Scan(page string, used int) bool {
	size, columns := len(page), rows.columns
	plane := columns * len(rows.sums)
	zeros := pages.Zeros(plane)
	for start, shift := 0, uint(0); start < size; start, shift = start+plane, shift+8 {
		if page[start:start+plane] == zeros {
			continue
		}
		small, top := pages.IsSmall(page[start:start+plane]), start+plane == size
		if top && !small && rows.full == math.MaxInt64 {
			return false
		}
		for r, sum := range rows.sums {
			part := page[start+r*columns : start+(r+1)*columns]
			if used < columns && part[used] != 0 {
				return false
			}
			if bytes := sumOf(part, small); bytes > (math.MaxInt64-sum)>>shift {
				rows.sums[r] = math.MaxInt64
			} else {
				rows.sums[r] += bytes << shift
			}
			if top && !rows.saturated[r] {
				rows.saturated[r] = hasFull(page, plane, r*columns, part, byte(rows.full>>shift))
			}
		}
	}
	return true
}

// sumOf adds up bytes, which are all under 128 if small.
func sumOf(bytes string, small bool) int64 {
	var sum rune
	if small {
		for _, b := range bytes {
			sum += b
		}
	} else {
		for _, b := range []byte(bytes) {
			sum += rune(b)
		}
	}
	return int64(sum)
}

// hasFull reports whether one of the counters from cell on, whose top bytes are
// tops, has the top byte fullTop and every other byte at its most.
func hasFull(page string, plane, cell int, tops string, fullTop byte) bool {
	end := len(page) - plane
	for i, b := range []byte(tops) {
		if b == fullTop {
			at := cell + i
			for at < end && page[at] == 0xff {
				at += plane
			}
			if at >= end {
				return true
			}
		}
	}
	return false
}

// Agree reports whether every row sums to total. A row that is conservative, or
// has a full counter, may sum to less.
func (rows *Rows) Agree(total int64, conservative bool) bool {
	for r, sum := range rows.sums {
		if sum > total || sum < total && !conservative && !rows.saturated[r] {
			return false
		}
		if sum == 0 && total > 0 { // even a conservative Add leaves no row empty
			return false
		}
	}
	return true
}
