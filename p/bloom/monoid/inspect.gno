package monoid

import (
	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/internal/filter/v0"
	"gno.land/p/sketch/internal/wire/v0"
)

// Equal reports whether a and b have the same shape and the same bits. Within one
// format that is a comparison of their bytes.
func Equal(a, b []byte) bool {
	if wire.IsFormat1(a) == wire.IsFormat1(b) {
		return string(a) == string(b)
	}
	shape, blocks, okA := filter.Read(a)
	other, others, okB := filter.Read(b)
	return okA && okB && string(shape.Encode(blocks)) == string(other.Encode(others))
}

// HashOf returns the Hash and the Seed in a filter's header, or bloom.ErrCorrupt.
func HashOf(encoded []byte) (hash int, seed uint64, err error) {
	shape, _, ok := filter.ReadHeader(encoded)
	if !ok {
		return 0, 0, bloom.ErrCorrupt
	}
	return shape.Hash, shape.Seed, nil
}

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
	tally := filter.NewTally()
	for _, packed := range blocks {
		filter.TallyPacked(tally, packed)
	}
	return shape.Bits, shape.Hashes, filter.Count(shape.Bits, shape.Hashes, filter.Ones(tally)), nil
}
