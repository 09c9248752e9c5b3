// Package keyset tells exactly whether a key has been added. It needs no size,
// forgets a key on request, and cannot be fooled by chosen keys.
//
// It keeps 20 bytes of each key's SHA-256, the length of a gno address, so it
// cannot list its keys.
package keyset

import "errors"

var (
	ErrNil      = errors.New("keyset: the other set must not be nil")
	ErrBadPiece = errors.New("keyset: a piece's i must be from 0 to n-1, and its i and n those that it was encoded with")
	ErrCorrupt  = errors.New("keyset: data must be formed like a result of Encode, or of EncodePiece for LoadPiece")
)

// Set is a B-tree of digests, which package tree describes.
//
// Whoever holds a *Set can change it. Give other realms answers, or Encode's
// bytes as a string, never the pointer.
type Set struct {
	count int
	root  any
}

// New returns an empty set.
func New() *Set { return &Set{} }

// Len returns the number of keys.
func (s *Set) Len() int { return s.count }

// Reset removes every key, and frees its storage. Its cost grows with the keys.
func (s *Set) Reset() { s.count, s.root = 0, nil }
