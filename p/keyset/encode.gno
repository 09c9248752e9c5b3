package keyset

import (
	"gno.land/p/sketch/internal/tree/v0"
	"gno.land/p/sketch/internal/wire/v0"
)

// Encode returns the whole set, in 20 bytes a key. Sets of the same keys give
// the same bytes.
func (s *Set) Encode() []byte {
	return tree.Encode(wire.Header(wire.Set, uint64(s.count)), s.root, s.count, "")
}

// Decode returns the set that data encodes, or ErrCorrupt. It keeps no reference to data.
func Decode(data []byte) (*Set, error) {
	digests, ok := digestsIn(data)
	if !ok {
		return nil, ErrCorrupt
	}
	return &Set{len(digests) / tree.Record, tree.New(digests, 0, "")}, nil
}

// MergeEncoded is Merge for the set that data encodes. It returns ErrCorrupt as Decode does.
func (s *Set) MergeEncoded(data []byte) error {
	digests, ok := digestsIn(data)
	if !ok {
		return ErrCorrupt
	}
	s.count += tree.Merge(&s.root, digests)
	return nil
}

func digestsIn(data []byte) (digests string, ok bool) {
	fields, digests, ok := wire.ReadHeader(data, wire.Set, 1)
	return digests, ok && tree.Sorted(digests, fields[0], tree.Record, "")
}
