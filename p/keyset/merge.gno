package keyset

import "gno.land/p/sketch/internal/tree/v0"

// Merge adds other's keys to s. It returns ErrNil for nil. Its cost grows with
// other's keys, and hardly with those of s.
func (s *Set) Merge(other *Set) error {
	if other == nil {
		return ErrNil
	}
	s.count += tree.Merge(&s.root, string(tree.Encode("", other.root, other.count, "")))
	return nil
}

// Clone returns a copy that shares no storage with s.
func (s *Set) Clone() *Set {
	return &Set{s.count, tree.New(string(tree.Encode("", s.root, s.count, "")), 0, "")}
}
