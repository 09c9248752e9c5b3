// Package wire is the framing that all encodings share: a header of numbers,
// then for sketches and filters a list of blocks. docs/encoding.md in the
// project's repository specifies the bytes.
//
// Input is handled as a string, which nobody can change afterwards and which
// is cheap to slice and to compare.
package wire

import "encoding/binary"

// An encoding starts with "gs", its kind and its format version.
const (
	Sketch = "gsc\x01"
	Filter = "gsb\x01"
	Table  = "gst\x01"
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
// another kind or version, and a varint that is longer than it need be.
func ReadHeader(data []byte, kind string, count int) (fields []uint64, body string, ok bool) {
	body = string(data)
	if len(body) < len(kind) || body[:len(kind)] != kind {
		return nil, "", false
	}
	body = body[len(kind):]
	fields = make([]uint64, count)
	for i := range fields {
		var front [binary.MaxVarintLen64]byte // Uvarint pays for every byte that it is given
		field, size := binary.Uvarint(front[:copy(front[:], body)])
		if size <= 0 || size > 1 && front[size-1] == 0 {
			return nil, "", false
		}
		fields[i], body = field, body[size:]
	}
	return fields, body, true
}
