package keyfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

// Stream is a checked stream of keys. The keys wait in a temporary file, so
// memory grows only with the distinct ones, and a pipe can be read twice.
type Stream struct {
	Len    int
	Counts map[string]int64
	spool  *os.File
}

// Keep reads all of source.
func Keep(source Source) (*Stream, error) {
	spool, err := os.CreateTemp("", "gnosketch-keys-")
	if err != nil {
		return nil, err
	}
	os.Remove(spool.Name()) // where an open file can go, a killed program leaves no copy
	s, out := &Stream{Counts: map[string]int64{}, spool: spool}, bufio.NewWriter(spool)
	err = source(func(key string, height int64) {
		s.Len++
		s.Counts[strings.Clone(key)]++ // a cell would keep its whole row alive
		fmt.Fprintln(out, height, key) // Flush reports any failure
	})
	if err = errors.Join(err, out.Flush()); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Each is the stream's Source, which can be read any number of times.
func (s *Stream) Each(visit func(key string, height int64)) error {
	return s.each(func(key string, height int64) error {
		visit(key, height)
		return nil
	})
}

// Batches calls send with the keys in order, at most size at a time.
func (s *Stream) Batches(size int, send func(keys []string) error) error {
	var keys []string
	left := s.Len
	return s.each(func(key string, _ int64) (err error) {
		keys, left = append(keys, key), left-1
		if len(keys) == size || left == 0 {
			keys, err = nil, send(keys)
		}
		return err
	})
}

func (s *Stream) each(visit func(key string, height int64) error) error {
	if _, err := s.spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	lines := bufio.NewScanner(s.spool)
	lines.Buffer(nil, 2*maxLine)
	for lines.Scan() {
		digits, key, _ := strings.Cut(lines.Text(), " ")
		height, _ := strconv.ParseInt(digits, 10, 64) // Keep wrote it
		if err := visit(key, height); err != nil {
			return err
		}
	}
	return lines.Err()
}

// Close removes the temporary file.
func (s *Stream) Close() error {
	defer os.Remove(s.spool.Name())
	return s.spool.Close()
}
