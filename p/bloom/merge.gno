package bloom

import (
	"gno.land/p/sketch/internal/filter/v0"
	"gno.land/p/sketch/internal/packing/v0"
	"gno.land/p/sketch/internal/pages/v0"
)

// Merge adds other's keys to f. It returns ErrShape for nil, or for other bits,
// hashes, Seed or Hash. Its cost grows with the bits that other has set.
func (f *Filter) Merge(other *Filter) error {
	if !sameShape(f, other) {
		return ErrShape
	}
	roots, others, added := rootsOf(f), rootsOf(other), filter.NewTally()
	for p, flag := range []byte(other.flags) {
		if flag != pages.Blank {
			f.flags = filter.Unite(added, roots, f.flags, p, string(pages.At(others, p)))
		}
	}
	f.set += filter.Ones(added)
	return nil
}

// MergeEncoded adds the keys that data encodes. No bytes can make it grow or
// break f, but they can claim any keys. It returns ErrShape for another shape,
// before it reads a page, and ErrCorrupt for bytes that do not decode. It costs
// about what Merge does.
func (f *Filter) MergeEncoded(data []byte) error {
	if shape, _, ok := filter.ReadHeader(data); ok && shape != filter.ShapeOf(f.Bits(), f.hashes, f.seed, f.salt) {
		return ErrShape
	}
	_, blocks, ok := filter.Read(data)
	if !ok {
		return ErrCorrupt
	}
	roots, added := rootsOf(f), filter.NewTally()
	for p, packed := range blocks {
		if packed != "" {
			page, _ := packing.Unpack(f.size, packed)
			f.flags = filter.Unite(added, roots, f.flags, p, string(page))
		}
	}
	f.set += filter.Ones(added)
	return nil
}

// Intersect keeps every key that both filters hold. It keeps some stray bits
// too, so Count then overstates. It returns ErrShape as Merge does, and its
// cost grows with the pages that f uses.
func (f *Filter) Intersect(other *Filter) error {
	if !sameShape(f, other) {
		return ErrShape
	}
	roots, others, removed := rootsOf(f), rootsOf(other), filter.NewTally()
	for p, flag := range []byte(f.flags) {
		if flag != pages.Blank {
			filter.Intersect(removed, pages.At(roots, p), pages.Content(others, other.flags, p, f.size))
		}
	}
	f.set -= filter.Ones(removed)
	return nil
}

// Equal reports whether other has the same shape and the same bits set.
func (f *Filter) Equal(other *Filter) bool {
	if !sameShape(f, other) || f.set != other.set {
		return false
	}
	roots, others := rootsOf(f), rootsOf(other)
	for p := 0; p < f.pageCount; p++ {
		if pages.Content(roots, f.flags, p, f.size) != pages.Content(others, other.flags, p, f.size) {
			return false
		}
	}
	return true
}

// Clone returns a copy that shares no storage with f.
func (f *Filter) Clone() *Filter {
	clone := *f
	clone.root0, clone.root1, clone.root2, clone.root3 = pages.Clone(rootsOf(f), f.flags, f.size)
	return &clone
}

func sameShape(f, other *Filter) bool {
	return other != nil && other.pageCount > 0 && other.pageCount == f.pageCount && other.size == f.size &&
		other.hashes == f.hashes && other.seed == f.seed && other.salt == f.salt
}
