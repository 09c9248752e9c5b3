package keyset

import (
	"gno.land/p/sketch/internal/tree/v0"
	"gno.land/p/sketch/internal/wire/v0"
)

// Merge adds other's keys to s. It returns ErrNil for nil. It rewrites each leaf
// of s that gets a key, so its cost grows with both sets.
func (s *Set) Merge(other *Set) error {
	if other == nil {
		return ErrNil
	}
	s.count += tree.Merge(&s.root, tree.Narrow.Records(other.root, "", tree.End))
	return nil
}

// MergeEncoded is Merge for the set that data encodes. It returns ErrCorrupt as Decode does.
func (s *Set) MergeEncoded(data []byte) error {
	digests, ok := tree.Narrow.Read(data, wire.Set)
	if !ok {
		return ErrCorrupt
	}
	s.count += tree.Merge(&s.root, digests)
	return nil
}

// Clone returns a copy that shares no storage with s.
func (s *Set) Clone() *Set {
	return &Set{s.count, tree.Narrow.New(tree.Narrow.Records(s.root, "", tree.End), 0, "")}
}
