package monoid

import (
	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/internal/filter/v0"
	"gno.land/p/sketch/internal/wire/v0"
)

// Equal reports whether a and b are the same bytes, which for filters that
// decode means the same shape and the same bits.
func Equal(a, b []byte) bool { return string(a) == string(b) }

// Inspect returns what a decoded filter's Bits, Hashes and Count would, zeros
// for the identity, or bloom.ErrCorrupt. Its cost grows with the bits set.
func Inspect(encoded []byte) (bits, hashes int, count int64, err error) {
	if len(encoded) == 0 {
		return 0, 0, 0, nil
	}
	shape, blocks, ok := filter.Read(encoded)
	if !ok {
		return 0, 0, 0, bloom.ErrCorrupt
	}
	_, size := shape.Layout()
	set := 0
	for _, packed := range blocks {
		if page, live := wire.Unpack(size, packed); live {
			set += filter.Ones(page)
		}
	}
	return shape.Bits, shape.Hashes, filter.Count(shape.Bits, shape.Hashes, set), nil
}
