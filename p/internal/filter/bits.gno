package filter

// ones[b] is '0' plus the number of bits set in b. A lookup costs a fraction of
// a call to math/bits.
const ones = "" +
	"0112122312232334122323342334344512232334233434452334344534454556" +
	"1223233423343445233434453445455623343445344545563445455645565667" +
	"1223233423343445233434453445455623343445344545563445455645565667" +
	"2334344534454556344545564556566734454556455656674556566756676778"

// stride is how many bytes are skipped by one comparison when nothing in them
// matters, which makes sparse pages cheap.
const stride = 32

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
	for i, b := range page {
		if b &^= other[i]; b != 0 {
			page[i] &^= b
			removed += int(ones[b] - '0')
		}
	}
	return removed
}

// Ones returns the number of bits set in page.
func Ones(page []byte) (set int) {
	size, zeros := len(page), string(make([]byte, stride))
	padded := string(page) + zeros
	for start := 0; start < size; start += stride {
		if part := padded[start : start+stride]; part != zeros {
			for _, b := range []byte(part) {
				set += int(ones[b])
			}
			set -= stride * '0'
		}
	}
	return set
}
