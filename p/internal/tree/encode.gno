package tree

import (
	"encoding/binary"
	"math/bits"

	"gno.land/p/sketch/internal/wire/v0"
)

// Encode returns the header, the number of records from start to below end, and those records.
func Encode(header string, root any, size int, start, end string) []byte {
	records := Records(root, size, start, end)
	return []byte(wire.Header(header, uint64(len(records)/size)) + records)
}

// Sorted reports whether body is count records, whose first digestSize bytes rise from above last.
func Sorted(body string, size int, count uint64, digestSize int, last string) bool {
	end := len(body)
	if end%size != 0 || uint64(end/size) != count {
		return false
	}
	for at := 0; at < end; at += size {
		digest := body[at : at+digestSize]
		if digest <= last {
			return false
		}
		last = digest
	}
	return true
}

// Read returns the records in the whole encoding of a set or of counts.
func Read(data []byte, kind string, size int) (records string, ok bool) {
	fields, records, ok := wire.ReadHeader(data, kind, 1)
	return records, ok && Sorted(records, size, fields[0], Digest, "")
}

// EncodePiece encodes the i-th of n equal ranges of digests, if there is one.
func EncodePiece(kind string, root any, size, i, n int) (data []byte, ok bool) {
	if i < 0 || i >= n {
		return nil, false
	}
	return Encode(wire.Header(kind, uint64(i), uint64(n)), root, size, Edge(i, n), Edge(i+1, n)), true
}

// ReadPiece returns the records in the i-th of n pieces. Where it refuses data,
// misplaced tells whether that is for i and n, and not for damage.
func ReadPiece(data []byte, kind string, size, i, n int) (records string, misplaced, ok bool) {
	fields, records, ok := wire.ReadHeader(data, kind, 3)
	if i < 0 || i >= n || ok && (fields[0] != uint64(i) || fields[1] != uint64(n)) {
		return "", true, false
	}
	ok = ok && Sorted(records, size, fields[2], Digest, Edge(i, n)) && Seek(records, size, Edge(i+1, n)) == len(records)
	return records, false, ok
}

// Edge returns where the i-th of n equal ranges of digests starts: at 2^64*i/n,
// rounded up, in their first 8 bytes.
func Edge(i, n int) string {
	if i == n {
		return End
	}
	edge, _ := bits.Div64(uint64(i), uint64(n-1), uint64(n))
	return string(binary.BigEndian.AppendUint64(nil, edge))
}
