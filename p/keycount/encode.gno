package keycount

import (
	"gno.land/p/sketch/internal/tree/v0"
	"gno.land/p/sketch/internal/wire/v0"
)

// Encode returns all the counts, in 28 bytes a key. Equal counts give equal bytes.
func (c *Counts) Encode() []byte {
	return tree.Encode(wire.Counts, c.root, tree.CountRecord, "", tree.End)
}

// Decode returns the counts that data encodes, or ErrCorrupt. It keeps no reference to data.
func Decode(data []byte) (*Counts, error) {
	records, ok := tree.Read(data, wire.Counts, tree.CountRecord)
	if !ok || !allPositive(records) {
		return nil, ErrCorrupt
	}
	return &Counts{len(records) / tree.CountRecord, tree.New(records, tree.CountRecord, 0, "")}, nil
}

// EncodePiece encodes the counts in the i-th of n equal ranges of digests, for
// counts that are too many for one transaction. Its cost grows with those keys
// alone. It returns ErrBadPiece unless 0 ≤ i < n.
func (c *Counts) EncodePiece(i, n int) ([]byte, error) {
	data, ok := tree.EncodePiece(wire.CountsPiece, c.root, tree.CountRecord, i, n)
	if !ok {
		return nil, ErrBadPiece
	}
	return data, nil
}

// LoadPiece replaces the counts in the i-th of n ranges with those that another's
// EncodePiece(i, n) gave. Pieces may come in any order, and twice. Its cost grows
// with the keys that the range has before and after.
//
// It returns ErrBadPiece for a piece of another i or n, and ErrCorrupt for other bytes.
func (c *Counts) LoadPiece(i, n int, data []byte) error {
	records, misplaced, ok := tree.ReadPiece(data, wire.CountsPiece, tree.CountRecord, i, n)
	if misplaced {
		return ErrBadPiece
	}
	if !ok || !allPositive(records) {
		return ErrCorrupt
	}
	c.count += tree.Replace(&c.root, tree.CountRecord, tree.Edge(i, n), tree.Edge(i+1, n), records)
	return nil
}

// allPositive reports whether each record's count is an int64 above 0.
func allPositive(records string) bool {
	for at, end := tree.Digest, len(records); at < end; at += tree.CountRecord {
		if count := records[at : at+8]; count == "\x00\x00\x00\x00\x00\x00\x00\x00" || count >= "\x80" {
			return false
		}
	}
	return true
}
