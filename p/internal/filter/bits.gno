package filter

import (
	"gno.land/p/sketch/internal/pages/v0"
	"gno.land/p/sketch/internal/wire/v0"
)

// ones[b] is '0' plus the number of bits set in b. A lookup costs a fraction of
// a call to math/bits.
const ones = "" +
	"0112122312232334122323342334344512232334233434452334344534454556" +
	"1223233423343445233434453445455623343445344545563445455645565667" +
	"1223233423343445233434453445455623343445344545563445455645565667" +
	"2334344534454556344545564556566734454556455656674556566756676778"

// stride is how many bytes are skipped by one comparison when nothing in them
// matters, which makes sparse pages cheap. Their bits can be counted in a byte.
const stride = 31

// Unite sets in page p the bits of other. It returns flags with that page live,
// and how many bits were not yet set.
func Unite(roots []any, flags string, p int, other string) (_ string, added int) {
	if flags[p] == pages.Blank {
		return pages.Set(roots, flags, p, other), Ones(other)
	}
	return flags, Or(pages.At(roots, p), other)
}

// Or sets in page the bits of other, and returns how many were not yet set.
func Or(page []byte, other string) (added int) {
	size, zeros, before := len(page), string(make([]byte, stride)), string(page)
	for start := 0; start < size; start += stride {
		end := start + stride
		if end > size {
			end = size
		}
		part := other[start:end]
		if part == zeros || part == before[start:end] {
			continue
		}
		into := page[start:end]
		for i, b := range []byte(part) {
			if b &^= into[i]; b != 0 {
				into[i] |= b
				added += int(ones[b] - '0')
			}
		}
	}
	return added
}

// And clears in page the bits that other lacks, and returns how many were set.
func And(page []byte, other string) (removed int) {
	size, zeros, before := len(page), string(make([]byte, stride)), string(page)
	for start := 0; start < size; start += stride {
		end := start + stride
		if end > size {
			end = size
		}
		part, kept := before[start:end], other[start:end]
		if part == zeros || part == kept {
			continue
		}
		into := page[start:end]
		for i, b := range []byte(part) {
			if b &^= kept[i]; b != 0 {
				into[i] &^= b
				removed += int(ones[b] - '0')
			}
		}
	}
	return removed
}

// Ones returns the number of bits set in page.
func Ones(page string) (set int) {
	zeros := string(make([]byte, stride))
	for start, size, padded := 0, len(page), page+zeros; start < size; start += stride {
		if part := padded[start : start+stride]; part != zeros {
			var sum byte // it wraps, but spares a conversion for each byte
			for _, b := range []byte(part) {
				sum += ones[b]
			}
			set += int(sum - stride*'0'%256)
		}
	}
	return set
}

// PackedOnes is Ones for a packed page.
func PackedOnes(packed string) int {
	listed, bytes := wire.Listed(packed)
	return listed + Ones(bytes)
}
