package bloom

import (
	"gno.land/p/sketch/internal/filter/v0"
	"gno.land/p/sketch/internal/pages/v0"
	"gno.land/p/sketch/internal/wire/v0"
)

// Encode returns the whole state. Equal states give equal bytes, and a nearly
// empty filter gives few. Its cost grows with the pages in use.
func (f *Filter) Encode() []byte {
	if f.pageCount == 0 {
		panic("bloom: make a Filter with New")
	}
	blocks, roots := make([]string, f.pageCount), rootsOf(f)
	for p, flag := range []byte(f.flags) {
		if flag != pages.Blank {
			blocks[p] = wire.Pack(string(pages.At(roots, p)))
		}
	}
	return filter.Shape{Bits: f.Bits(), Hashes: f.hashes, Seed: f.seed}.Encode(blocks)
}

// Decode returns the filter that data encodes, or ErrCorrupt. It keeps no
// reference to data. A few bytes can describe megabytes, so check a stranger's
// bytes with DecodeShape first.
func Decode(data []byte) (*Filter, error) {
	shape, blocks, ok := filter.Read(data)
	if !ok {
		return nil, ErrCorrupt
	}
	count, size := shape.Layout()
	f := allocate(shape.Hashes, shape.Seed, count, size)
	roots := rootsOf(f)
	for p, packed := range blocks {
		if page, live := wire.Unpack(size, packed); live {
			f.flags = pages.Set(roots, f.flags, p, string(page))
			f.set += filter.Ones(page)
		}
	}
	return f, nil
}

// DecodeShape returns the Bits and Hashes in data's header, or ErrCorrupt. It
// allocates no filter, and does not check the bits.
func DecodeShape(data []byte) (bits, hashes int, err error) {
	shape, _, ok := filter.ReadHeader(data)
	if !ok {
		return 0, 0, ErrCorrupt
	}
	return shape.Bits, shape.Hashes, nil
}
