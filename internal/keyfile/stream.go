package keyfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
)

// Stream is a checked stream of keys. They wait in a temporary file, so a pipe
// can be read twice, and nothing is done with a file that goes bad halfway.
type Stream struct {
	Len    int              // of its arrivals
	Counts map[string]int64 // if Keep made it
	spool  *os.File
}

// Spool reads all of source, and keeps none of it in memory.
func Spool(source Source) (*Stream, error) {
	spool, err := os.CreateTemp("", "gnosketch-keys-")
	if err != nil {
		return nil, err
	}
	os.Remove(spool.Name()) // where an open file can go, a killed program leaves no copy
	s := &Stream{spool: spool}
	out := bufio.NewWriter(spool)
	err = source(func(a Arrival) error {
		s.Len++
		_, err := fmt.Fprintln(out, a.Height, a.Count, a.Key)
		return err
	})
	if err == nil {
		err = out.Flush()
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Keep is Spool that also counts each key, so memory grows with the distinct ones.
func Keep(source Source) (*Stream, error) {
	counts := map[string]int64{}
	s, err := Spool(source.Watch(func(a Arrival) {
		counts[strings.Clone(a.Key)] += a.Count // a cell would keep its whole row alive
	}))
	if err != nil {
		return nil, err
	}
	s.Counts = counts
	return s, nil
}

// Each calls visit with each arrival. A stream can be read any number of times.
func (s *Stream) Each(visit func(Arrival)) error { return Source(s.read).Each(visit) }

func (s *Stream) read(visit func(Arrival) error) error {
	lines := bufio.NewScanner(io.NewSectionReader(s.spool, 0, math.MaxInt64))
	lines.Buffer(nil, 2*maxLine)
	for lines.Scan() {
		fields := strings.SplitN(lines.Text(), " ", 3) // Spool wrote them
		height, _ := strconv.ParseInt(fields[0], 10, 64)
		count, _ := strconv.ParseInt(fields[1], 10, 64)
		if err := visit(Arrival{fields[2], height, count}); err != nil {
			return err
		}
	}
	return lines.Err()
}

// Batches calls send with the keys in order, at most size at a time, until it fails.
func (s *Stream) Batches(size int, send func(keys []string) error) error {
	var keys []string
	err := s.read(func(a Arrival) error {
		keys = append(keys, a.Key)
		if len(keys) < size {
			return nil
		}
		full := keys
		keys = nil
		return send(full)
	})
	if err != nil || keys == nil {
		return err
	}
	return send(keys)
}

// Close removes the temporary file.
func (s *Stream) Close() error {
	defer os.Remove(s.spool.Name())
	return s.spool.Close()
}
