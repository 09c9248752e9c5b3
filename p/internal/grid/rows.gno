package grid

import "math"

// Rows checks, a page at a time, that counters could have come from counting.
type Rows struct {
	columns   int
	full      uint64
	sums      []uint64 // at most MaxInt64
	saturated []bool
}

// NewRows returns a check for pages of depth rows by columns counters, which
// are full at full.
func NewRows(depth, columns int, full uint64) *Rows {
	return &Rows{columns: columns, full: full, sums: make([]uint64, depth), saturated: make([]bool, depth)}
}

// Scan adds a page with used columns to the rows' sums. It reports false for a
// counter that is over full or in an unused column.
func (rows *Rows) Scan(page []byte, used int) bool {
	plane := rows.columns * len(rows.sums)
	for r, sum := range rows.sums {
		counters := Read(page, plane, r*rows.columns, rows.columns)
		if used < rows.columns && counters[used] != 0 {
			return false
		}
		for _, counter := range counters {
			if counter >= rows.full {
				if counter > rows.full {
					return false
				}
				rows.saturated[r] = true
			}
			if sum += counter; sum > math.MaxInt64 {
				sum = math.MaxInt64
			}
		}
		rows.sums[r] = sum
	}
	return true
}

// Agree reports whether every row sums to total. A row that is conservative, or
// has a full counter, may sum to less.
func (rows *Rows) Agree(total int64, conservative bool) bool {
	for r, sum := range rows.sums {
		if sum > uint64(total) || sum < uint64(total) && !conservative && !rows.saturated[r] {
			return false
		}
		if sum == 0 && total > 0 { // even a conservative Add leaves no row empty
			return false
		}
	}
	return true
}
