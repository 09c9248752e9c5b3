package keyset

import "gno.land/p/sketch/internal/tree/v0"

// Merge adds other's keys to s. It returns ErrNil for nil. Its cost grows with
// other's keys, and hardly with those of s.
func (s *Set) Merge(other *Set) error {
	if other == nil {
		return ErrNil
	}
	s.count += tree.Merge(&s.root, tree.Narrow.Records(other.root, "", tree.End))
	return nil
}

// Clone returns a copy that shares no storage with s.
func (s *Set) Clone() *Set {
	return &Set{s.count, tree.Narrow.New(tree.Narrow.Records(s.root, "", tree.End), 0, "")}
}
