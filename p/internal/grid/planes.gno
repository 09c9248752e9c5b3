package grid

import "math"

// A page of counters is a series of planes of equal size: the lowest byte of
// every counter, then the next byte of every counter, and so on. The upper
// planes are mostly zero, and one string comparison skips such a plane.

// Add adds every counter of addend to the same counter of page. A sum above
// full, the largest value of a counter, becomes full.
func Add(page []byte, addend string, plane int, full uint64) {
	size, zeros := len(addend), string(make([]byte, plane))
	for start := 0; start < size; start += plane {
		part, sums := addend[start:start+plane], page[start:start+plane]
		switch {
		case part == zeros:
		case isSmall(part + string(sums)):
			for cell, b := range []byte(part) {
				sums[cell] += b
			}
		default:
			for cell, b := range []byte(part) {
				if sums[cell] += b; sums[cell] < b {
					at := start + plane + cell
					if at < size && page[at] < 0xff {
						page[at]++
					} else {
						carry(page, cell, at, plane, full)
					}
				}
			}
		}
	}

	// A 64-bit counter is full at 63 bits, so it overflows into its top bit.
	if top := page[size-plane:]; full == math.MaxInt64 && string(top) != zeros {
		for cell, b := range top {
			if b > 0x7f {
				fill(page, cell, plane, full)
			}
		}
	}
}

// isSmall reports whether every byte is under 128, so that no two can carry. Only
// then is each a rune of one byte, and the VM converts runes natively.
func isSmall(bytes string) bool {
	runes := []rune(bytes)
	return len(string(runes)) == len(runes)
}

// carry adds 1 to a cell's byte at, and so on upwards.
func carry(page []byte, cell, at, plane int, full uint64) {
	for size := len(page); at < size; at += plane {
		if page[at]++; page[at] != 0 {
			return
		}
	}
	fill(page, cell, plane, full)
}

func fill(page []byte, cell, plane int, full uint64) {
	for ; full > 0; cell, full = cell+plane, full>>8 {
		page[cell] = byte(full)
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

// Sum returns a+b, or MaxInt64 if that is less. Neither may be negative.
func Sum(a, b int64) int64 {
	if a > math.MaxInt64-b {
		return math.MaxInt64
	}
	return a + b
}
