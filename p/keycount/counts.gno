// Package keycount keeps an exact number for each key, which can rise, fall and be
// set: a balance, a tally of votes, or the height of a last action. It needs no
// size, and cannot be fooled by chosen keys.
//
// It keeps 20 bytes of each key's SHA-256, the length of a gno address, so it
// cannot list its keys.
package keycount

import "errors"

var (
	ErrRange    = errors.New("keycount: a count must stay from 0 to 2^63-1")
	ErrBadPiece = errors.New("keycount: a piece's i must be from 0 to n-1, and its i and n those that it was encoded with")
	ErrCorrupt  = errors.New("keycount: data must be formed like a result of Encode, or of EncodePiece for LoadPiece")
)

// Counts is a B-tree, which package tree describes, with a record for each key
// whose count is above 0:
//
//	20 bytes of the key's SHA-256 | count, 8 bytes, the highest first
//
// It has no Merge, since only the caller knows whether a key's two counts should be
// added, or one of them should win.
//
// Whoever holds a *Counts can change it. Give other realms answers, or Encode's
// bytes as a string, never the pointer.
type Counts struct {
	count int // of the records
	root  any
}

// New returns counts that are 0 for every key.
func New() *Counts { return &Counts{} }

// Len returns the number of keys whose count is above 0.
func (c *Counts) Len() int { return c.count }

// Reset sets every count to 0, and frees their storage. Its cost grows with the keys.
func (c *Counts) Reset() { c.count, c.root = 0, nil }
