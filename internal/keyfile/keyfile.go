// Package keyfile reads keys as people save them: one a line, or in a column of
// a table.
package keyfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine stops a file that is not text from filling memory.
const maxLine = 1 << 20

// Options say where a file's keys are. The zero value reads one key a line.
type Options struct {
	Column       string // of the keys: its name, or its number from 1
	HeightColumn string // likewise; without one every height is 0
	NoHeader     bool   // the first row holds a key
	MaxKeyLen    int    // in bytes; 0 for no limit

	Note func(string) // hears of the rows that were passed over; may be nil
}

// Source calls visit with each key of a file in turn. Heights never fall.
type Source func(visit func(key string, height int64)) error

// Scan returns the Source that reads input, which it can do once. Its errors
// give name and the line.
func Scan(name string, input io.Reader, options Options) Source {
	return func(visit func(string, int64)) error {
		s := scanner{Options: options, name: name, visit: visit}
		text := newLines(name, input)
		var err error
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case s.Column != "" || s.HeightColumn != "" || extension == ".csv" || extension == ".tsv":
			err = s.scanTable(text, extension)
		default:
			err = s.scanList(text)
		}
		if err == nil && s.keys == 0 {
			return fmt.Errorf("%s has no keys", name)
		}
		return err
	}
}

type scanner struct {
	Options
	name  string
	visit func(key string, height int64)
	keys  int
}

func (s *scanner) scanList(text *lines) error {
	for text.next() {
		if strings.Contains(trim(text.Text()), "\t") {
			return s.errorAt(text.number, "the line has a tab; if the file is a table, choose the keys with -column")
		}
		if err := s.take(text.number, text.Text(), 0); err != nil {
			return err
		}
	}
	return text.err()
}

// take visits the key in text, if that is not blank.
func (s *scanner) take(line int, text string, height int64) error {
	key, err := Clean(text, s.MaxKeyLen)
	if err != nil {
		return s.errorAt(line, "%v", err)
	}
	if key != "" {
		s.keys++
		s.visit(key, height)
	}
	return nil
}

func (s *scanner) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", s.name, line, fmt.Sprintf(format, args...))
}

func (s *scanner) noteAt(line int, format string, args ...any) {
	if s.Note != nil {
		s.Note(s.errorAt(line, format, args...).Error())
	}
}

// lines is a file's text as UTF-8, a line at a time. As an io.Reader it ends
// every line with LF.
type lines struct {
	*bufio.Scanner
	name   string
	number int
	unread bytes.Buffer
}

func newLines(name string, input io.Reader) *lines {
	l := &lines{Scanner: bufio.NewScanner(transform.NewReader(input, unicode.BOMOverride(transform.Nop))), name: name}
	l.Buffer(nil, maxLine)
	l.Split(splitLines)
	return l
}

func (l *lines) next() bool {
	l.number++
	return l.Err() == nil && l.Scan()
}

func (l *lines) err() error {
	switch err := l.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: the line is too long; the limit is %d bytes", l.name, l.number, maxLine)
	case err != nil:
		return fmt.Errorf("%s: %w", l.name, err)
	}
	return nil
}

func (l *lines) Read(p []byte) (int, error) {
	if l.unread.Len() == 0 && l.next() {
		l.unread.Write(l.Bytes())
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
