package filter

import "gno.land/p/sketch/internal/wire/v0"

// Encode returns the encoding of a filter of this shape with these packed pages.
func (s Shape) Encode(blocks []string) []byte {
	return wire.Join(wire.Header(wire.Filter, uint64(s.Bits), uint64(s.Hashes), s.Seed), blocks)
}

// ReadHeader returns the shape in data's header if it is within the limits.
func ReadHeader(data []byte) (shape Shape, body string, ok bool) {
	fields, body, ok := wire.ReadHeader(data, wire.Filter, 3)
	if !ok || fields[0] < 8 || fields[0] > MaxBits || fields[1] < 1 || fields[1] > MaxHashes {
		return Shape{}, "", false
	}
	shape = Shape{Bits: int(fields[0]), Hashes: int(fields[1]), Seed: fields[2]}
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
	blocks, ok = wire.Split(body, count, size)
	return shape, blocks, ok
}

// Read is Split with every page checked too.
func Read(data []byte) (shape Shape, blocks []string, ok bool) {
	shape, blocks, ok = Split(data)
	if !ok {
		return Shape{}, nil, false
	}
	_, size := shape.Layout()
	return shape, blocks, wire.Canonical(size, blocks...)
}
