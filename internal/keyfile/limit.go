package keyfile

import (
	"errors"
	"io"
)

// maxLine is the limit for a line, a row or an item. It stops a wrong file from filling memory.
const maxLine, maxLineInWords = 1 << 20, "1 MiB"

var errTooLong = errors.New("it is over the limit of " + maxLineInWords)

// fuse feeds a parser that holds a whole record in memory, and cuts it off
// once a record passes maxLine.
type fuse struct {
	source      io.Reader
	read, start int64 // where the parser has read to, and where its record starts
}

func (f *fuse) Read(p []byte) (int, error) {
	const punctuation = 64 // around a key of the greatest length
	room := f.start + maxLine + punctuation - f.read
	if room <= 0 {
		return 0, errTooLong
	}
	n, err := f.source.Read(p[:min(int64(len(p)), room)])
	f.read += int64(n)
	return n, err
}
