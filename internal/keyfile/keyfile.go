// Package keyfile reads a stream of keys, one a line, as people save them.
package keyfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxKeyLen is the demo realm's limit, in bytes.
const MaxKeyLen = 128

// Stream is a checked stream of keys. The keys wait in a temporary file, so
// memory grows only with the distinct ones, and a pipe can be read twice.
type Stream struct {
	Len    int
	Counts map[string]int64
	spool  *os.File
}

// Read checks and keeps all of input. Errors give name and the line.
func Read(name string, input io.Reader) (*Stream, error) {
	spool, err := os.CreateTemp("", "gnosketch-keys-")
	if err != nil {
		return nil, err
	}
	os.Remove(spool.Name()) // where an open file can go, a killed program leaves no copy
	stream := &Stream{Counts: map[string]int64{}, spool: spool}
	if err := stream.fill(name, input); err != nil {
		return nil, errors.Join(err, stream.Close())
	}
	return stream, nil
}

func (s *Stream) fill(name string, input io.Reader) error {
	lines := bufio.NewScanner(transform.NewReader(input, textunicode.BOMOverride(transform.Nop)))
	lines.Split(scanLines)
	out := bufio.NewWriter(s.spool)
	line := 1
	for ; lines.Scan(); line++ {
		// A byte-order mark starts a line where files were joined.
		key := strings.TrimFunc(lines.Text(), func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
		if key == "" {
			continue
		}
		if err := check(key); err != nil {
			return fmt.Errorf("%s:%d: %w", name, line, err)
		}
		s.Len++
		s.Counts[key]++
		fmt.Fprintln(out, key) // Flush reports any failure
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: the line is too long; a key is at most %d bytes", name, line, MaxKeyLen)
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	case s.Len == 0:
		return fmt.Errorf("%s has no keys; give one a line", name)
	}
	return out.Flush()
}

func check(key string) error {
	control := strings.IndexFunc(key, unicode.IsControl)
	switch {
	case !utf8.ValidString(key) || strings.Contains(key, "\x00"):
		return errors.New("the line is not valid text; save the file as UTF-8, or as UTF-16 with a byte-order mark")
	case strings.ContainsRune(key, utf8.RuneError):
		return errors.New("the line has U+FFFD, which stands for a character that was damaged on the way")
	case strings.Contains(key, "\t"):
		return errors.New("the line has a tab; give one column of keys, as from cut -f")
	case control >= 0:
		return fmt.Errorf("the key has the control character %+q", []rune(key[control:])[0])
	case len(key) > MaxKeyLen:
		return fmt.Errorf("the key is %d bytes; the limit is %d", len(key), MaxKeyLen)
	}
	return nil
}

// scanLines is bufio.ScanLines that also ends a line at a lone CR, as some
// spreadsheets write.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// Batches calls send with the keys in order, at most size at a time.
func (s *Stream) Batches(size int, send func(keys []string) error) error {
	if _, err := s.spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	lines := bufio.NewScanner(s.spool)
	for {
		var keys []string
		for len(keys) < size && lines.Scan() {
			keys = append(keys, lines.Text())
		}
		if len(keys) == 0 {
			return lines.Err()
		}
		if err := send(keys); err != nil {
			return err
		}
	}
}

// Close removes the temporary file.
func (s *Stream) Close() error {
	defer os.Remove(s.spool.Name())
	return s.spool.Close()
}
