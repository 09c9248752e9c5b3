package keyfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// lines is a file's text, a line at a time. As an io.Reader it ends
// every line with LF, and drops the byte-order mark of each file that was joined on.
type lines struct {
	*bufio.Scanner
	name   string
	number int
	unread bytes.Buffer
}

func newLines(name string, text io.Reader) *lines {
	l := &lines{Scanner: bufio.NewScanner(text), name: name}
	l.Buffer(nil, maxLine)
	l.Split(splitLines)
	return l
}

func (l *lines) next() bool {
	l.number++
	return l.Err() == nil && l.Scan()
}

func (l *lines) err() error {
	err := l.Err()
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: the line is too long; the limit is %s, so put each key on a line of its own", l.name, l.number, maxLineInWords)
	case err != nil:
		return readError(l.name, err)
	}
	return nil
}

func (l *lines) Read(p []byte) (int, error) {
	if l.unread.Len() == 0 && l.next() {
		l.unread.Write(bytes.TrimPrefix(l.Bytes(), []byte("\ufeff")))
		l.unread.WriteByte('\n')
	}
	if err := l.err(); err != nil {
		return 0, err
	}
	return l.unread.Read(p)
}

// splitLines is bufio.ScanLines that also ends a line at a lone CR, as some
// spreadsheets write.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
