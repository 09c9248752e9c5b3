package filter

import (
	"math/bits"

	"gno.land/p/sketch/internal/packing/v0"
	"gno.land/p/sketch/internal/wire/v0"
)

// ShapeOf returns the shape of a filter with these fields.
func ShapeOf(bits, hashes int, seed uint64, salt string) Shape {
	shape := Shape{Bits: bits, Hashes: hashes, Seed: seed}
	if salt != "" {
		shape.Hash = SHA256
	}
	return shape
}

// Encode returns the encoding of a filter of this shape with these packed pages.
func (s Shape) Encode(blocks []string) []byte {
	return packing.Join(wire.Header(wire.Filter, uint64(s.Bits), uint64(s.Hashes), s.Seed, uint64(s.Hash)), blocks)
}

// ReadHeader returns the shape in data's header if it is within the limits.
func ReadHeader(data []byte) (shape Shape, body string, ok bool) {
	fields, body, ok := wire.ReadHeader(data, wire.Filter, 4)
	if !ok || fields[0] < 8 || fields[0] > MaxBits || fields[1] < 1 || fields[1] > MaxHashes || fields[3] > SHA256 {
		return Shape{}, "", false
	}
	shape = Shape{Bits: int(fields[0]), Hashes: int(fields[1]), Seed: fields[2], Hash: int(fields[3])}
	count, size := shape.Layout()
	return shape, body, 8*count*size == shape.Bits
}

// Split returns data's shape and packed pages. It checks the framing alone.
func Split(data []byte) (shape Shape, blocks []string, ok bool) {
	shape, body, ok := ReadHeader(data)
	if !ok {
		return Shape{}, nil, false
	}
	count, size := shape.Layout()
	blocks, ok = packing.Split(body, count, size)
	return shape, blocks, ok
}

// Read is Split with every page checked too.
func Read(data []byte) (shape Shape, blocks []string, ok bool) {
	shape, blocks, ok = Split(data)
	if !ok {
		return Shape{}, nil, false
	}
	if _, size := shape.Layout(); !packing.Check(blocks, size, wire.IsFormat1(data)) {
		return Shape{}, nil, false
	}
	return shape, blocks, true
}

// Run returns the pages of piece i of n among count, and whether there is such a piece.
func Run(i, n, count int) (from, to int, ok bool) {
	if i < 0 || i >= n {
		return 0, 0, false
	}
	start := func(i int) int { // i*count/n, for any n
		high, low := bits.Mul64(uint64(i), uint64(count))
		page, _ := bits.Div64(high, low, uint64(n))
		return int(page)
	}
	return start(i), start(i + 1), true
}

// LeavesNoGap reports whether the packed pages that are not empty hold 40 keys each,
// on average. Keys spread evenly, so the odds that a filter has such pages beside an
// empty one are under 2^-39.
func LeavesNoGap(blocks []string, size, hashes int) bool {
	tally, used := NewTally(), 0
	for _, packed := range blocks {
		if packed != "" {
			TallyPacked(tally, packed)
			used++
		}
	}
	return used > 0 && Count(8*size*used, hashes, Ones(tally)) >= 40*int64(used)
}
