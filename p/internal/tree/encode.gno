package tree

import (
	"math/bits"

	"gno.land/p/sketch/internal/wire/v0"
)

// Encode returns the header, the number of records from start to below end, and those records.
func (l Layout) Encode(header string, root any, start, end string) []byte {
	records := l.Records(root, start, end)
	return []byte(wire.Header(header, uint64(len(records)/int(l))) + records)
}

// Read returns the records in the whole encoding of a set or of counts.
func (l Layout) Read(data []byte, kind string) (records string, ok bool) {
	fields, records, ok := wire.ReadHeader(data, kind, 1)
	return records, ok && l.Valid(records, fields[0], Digest, "")
}

// EncodePiece encodes the i-th of n equal ranges of digests, if there is one.
func (l Layout) EncodePiece(kind string, root any, i, n int) (data []byte, ok bool) {
	if i < 0 || i >= n {
		return nil, false
	}
	return l.Encode(wire.Header(kind, uint64(i), uint64(n)), root, edge(i, n), edge(i+1, n)), true
}

// LoadPiece replaces the i-th of n ranges, and returns by how many records the tree
// grew. Where it refuses data, misplaced tells whether that is for i and n.
func (l Layout) LoadPiece(kind string, root *any, i, n int, data []byte) (grown int, misplaced, ok bool) {
	if i < 0 || i >= n {
		return 0, true, false
	}
	fields, records, ok := wire.ReadHeader(data, kind, 3)
	if !ok {
		return 0, false, false
	}
	if fields[0] != uint64(i) || fields[1] != uint64(n) {
		return 0, true, false
	}
	start, end := edge(i, n), edge(i+1, n)
	if !l.Valid(records, fields[2], Digest, start) || l.Seek(records, end) < len(records) {
		return 0, false, false
	}
	return l.replace(root, start, end, records), false, true
}

// edge returns where the i-th of n equal ranges of digests starts: at 2^64*i/n,
// rounded up, in their first 8 bytes.
func edge(i, n int) string {
	if i == n {
		return End
	}
	e, _ := bits.Div64(uint64(i), uint64(n-1), uint64(n))
	return string([]byte{byte(e >> 56), byte(e >> 48), byte(e >> 40), byte(e >> 32), byte(e >> 24), byte(e >> 16), byte(e >> 8), byte(e)})
}

// Valid reports whether body is count records, whose first digestSize bytes rise
// from above last. A wide record must end with an int64 above 0.
func (l Layout) Valid(body string, count uint64, digestSize int, last string) bool {
	size, end := int(l), len(body)
	if end%size != 0 || uint64(end/size) != count {
		return false
	}
	// This is most of the gas of a piece, so each layout has a loop of its own.
	if l == Wide {
		for at := Digest; at < end; at += CountRecord {
			digest, number := body[at-Digest:at], body[at:at+8]
			if digest <= last || number >= "\x80" || number == "\x00\x00\x00\x00\x00\x00\x00\x00" {
				return false
			}
			last = digest
		}
		return true
	}
	for at := 0; at < end; at += Record {
		digest := body[at : at+digestSize]
		if digest <= last {
			return false
		}
		last = digest
	}
	return true
}
