// Package wire is the header of numbers that all encodings start with.
// docs/encoding.md in the project's repository specifies the bytes.
//
// Input is handled as a string, which nobody can change afterwards and which
// is cheap to slice and to compare.
package wire

import "encoding/binary"

// An encoding starts with "gs", its kind and its format.
const (
	Sketch   = "gsc\x02"
	Filter   = "gsb\x02"
	Table    = "gst\x02"
	Distinct = "gsh\x02"
	Set      = "gss\x02"
	Limiter  = "gsl\x02"
	Counts   = "gsk\x02"

	SetPiece    = "gsS\x02"
	CountsPiece = "gsK\x02"
)

// Header returns kind followed by each field as a varint.
func Header(kind string, fields ...uint64) string {
	header := []byte(kind)
	for _, field := range fields {
		header = binary.AppendUvarint(header, field)
	}
	return string(header)
}

// ReadHeader splits data into count fields and the body after them. It refuses
// another kind, an unknown format, and a varint that is longer than it need be.
//
// Format 1 lacks the last field, which then reads as 1: the hash SHA256, or a
// Plain table. It has only the first three kinds.
func ReadHeader(data []byte, kind string, count int) (fields []uint64, body string, ok bool) {
	body, fields = string(data), make([]uint64, count)
	switch {
	case len(body) < 4:
		return nil, "", false
	case body[:4] == kind[:3]+"\x01" && (kind == Sketch || kind == Filter || kind == Table):
		count--
		fields[count] = 1
	case body[:4] != kind:
		return nil, "", false
	}
	body = body[4:]
	for i := 0; i < count; i++ {
		var front [binary.MaxVarintLen64]byte // Uvarint pays for every byte that it is given
		field, size := binary.Uvarint(front[:copy(front[:], body)])
		if size <= 0 || size > 1 && front[size-1] == 0 {
			return nil, "", false
		}
		fields[i], body = field, body[size:]
	}
	return fields, body, true
}

// IsFormat1 reports whether data claims to be of format 1.
func IsFormat1(data []byte) bool { return len(data) > 3 && data[3] == 1 }
