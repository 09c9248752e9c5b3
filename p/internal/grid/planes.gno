package grid

import (
	"math"

	"gno.land/p/sketch/internal/pages/v0"
)

// A page of counters is a series of planes of equal size: the lowest byte of
// every counter, then the next byte of every counter, and so on. The upper
// planes are mostly zero, and one string comparison skips such a plane.

// Add adds every counter of addend to the same counter of page. A sum above
// full, the largest value of a counter, becomes full.
func Add(page []byte, addend string, plane int, full uint64) {
	size, zeros, spill := len(addend), pages.Zeros(plane), make([]byte, plane) // what the top plane carries
	for start := 0; start < size; start += plane {
		part := addend[start : start+plane]
		if part == zeros {
			continue
		}
		sums := page[start : start+plane]
		switch before := string(sums); {
		case before == zeros:
			copy(sums, part)
		case pages.IsSmall(part) && pages.IsSmall(before):
			addSmall(sums, part)
		case start+plane < size:
			addCarrying(sums, part, page[start+plane:], spill, plane)
		default: // the top plane carries straight into spill
			addCarrying(sums, part, spill, nil, plane)
		}
	}

	// A 64-bit counter is full at 63 bits, so it overflows into its top bit.
	if full == math.MaxInt64 {
		if top := string(page[size-plane:]); top != zeros {
			saturate(page, top, 0x7f, full)
		}
	} else if over := string(spill); over != zeros {
		saturate(page, over, 0, full)
	}
}

// addSmall adds two planes whose bytes are all under 128, so that none carries.
func addSmall(sums []byte, part string) {
	runes := []rune(string(sums))
	for cell, b := range part {
		runes[cell] += b
	}
	if small := string(runes); len(small) == len(part) { // as in most upper planes
		copy(sums, small)
		return
	}
	for cell, b := range []byte(part) {
		sums[cell] += b
	}
}

// addCarrying adds two planes, and carries into the planes above. It marks in spill
// the cells that carry out of the last of those.
func addCarrying(sums []byte, part string, above, spill []byte, plane int) {
	if pages.IsSmall(string(above[:plane])) { // every carry stops there
		for cell, b := range []byte(part) {
			if sums[cell] += b; sums[cell] < b {
				above[cell]++
			}
		}
		return
	}
	size := len(above)
	for cell, b := range []byte(part) {
		if sums[cell] += b; sums[cell] < b {
			if above[cell]++; above[cell] == 0 {
				at := cell + plane
				for ; at < size && above[at] == 0xff; at += plane {
					above[at] = 0
				}
				if at < size {
					above[at]++
				} else {
					spill[cell] = 1
				}
			}
		}
	}
}

// saturate makes full each counter whose byte in the plane marks is above limit.
func saturate(page []byte, marks string, limit byte, full uint64) {
	plane, count := len(marks), 0
	cells := make([]int, plane)
	for cell, b := range []byte(marks) {
		if b > limit {
			cells[count] = cell
			count++
		}
	}
	for start := 0; full > 0; start, full = start+plane, full>>8 {
		bytes, b := page[start:], byte(full)
		for _, cell := range cells[:count] {
			bytes[cell] = b
		}
	}
}

// Read returns the counters of count adjacent cells.
func Read(page []byte, plane, cell, count int) []uint64 {
	counters, zeros := make([]uint64, count), string(make([]byte, count))
	for shift, size := uint(0), len(page); cell < size; cell, shift = cell+plane, shift+8 {
		if string(page[cell:cell+count]) == zeros {
			continue
		}
		for i, b := range page[cell : cell+count] {
			counters[i] |= uint64(b) << shift
		}
	}
	return counters
}
