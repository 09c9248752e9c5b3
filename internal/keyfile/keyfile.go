// Package keyfile reads keys as people publish and save them: in a list, a hosts
// file, a JSON array, gno's balances or a column of a CSV file.
package keyfile

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gnosketch/go/decaytopk"
	"gnosketch/internal/terminal"
)

// Formats are the forms that a file can have.
var Formats = []string{"list", "lines", "hosts", "json", "balances", "csv", "tsv"}

// Options say where a file's keys are. The zero value goes by the file's name.
type Options struct {
	Format       string // one of Formats
	Column       string // of the keys: its name, or its number from 1
	HeightColumn string // likewise; without one every height is 0
	CountColumn  string // likewise; without one every count is 1
	NoHeader     bool   // the first row holds a key
	MaxKeyLen    int    // in bytes; 0 for no limit
	Counts       CountUse

	Note func(string) // hears of what was passed over; may be nil
}

// CountUse is what a command does with the counts, which decides those that it accepts.
type CountUse int

const (
	Summed  CountUse = iota // so all together have a limit
	Exact                   // so none may have been rounded
	Ignored                 // so each is 1
)

// Arrival is a key that came Count times at a height.
type Arrival struct {
	Key           string
	Height, Count int64
}

// Source calls visit with each key of a file in turn. Heights never fall. After
// an error, the keys that it has visited are not to be used.
type Source func(visit func(Arrival)) error

// Watch returns the Source that also shows each arrival to watch.
func (source Source) Watch(watch func(Arrival)) Source {
	return func(visit func(Arrival)) error {
		return source(func(a Arrival) {
			watch(a)
			visit(a)
		})
	}
}

// Scan returns the Source that reads input, which it can do once. Its errors
// give name and the line.
func Scan(name string, input io.Reader, options Options) Source {
	return func(visit func(Arrival)) (err error) {
		base, packed := strings.CutSuffix(strings.ToLower(filepath.Base(name)), ".gz")
		if packed {
			if input, err = gzip.NewReader(input); err != nil {
				return readError(name, err)
			}
		}
		s := scanner{Options: options, name: name, visit: visit}
		if err := s.scan(transform.NewReader(input, unicode.BOMOverride(transform.Nop)), base); err != nil {
			return err
		}
		for _, n := range s.notes {
			if s.Note != nil {
				s.Note(fmt.Sprintf("%s:%d: %s (such lines in all: %d)", name, n.first, n.what, n.lines))
			}
		}
		if s.keys == 0 {
			return fmt.Errorf("%s has no keys", name)
		}
		return nil
	}
}

type scanner struct {
	Options
	name  string
	visit func(Arrival)
	keys  int
	total int64 // of the counts, if they are Summed
	notes []note
}

// scan reads text in the format that was given, or else that its name implies.
func (s *scanner) scan(text io.Reader, base string) error {
	format := cmp.Or(s.Format, base[strings.LastIndex(base, ".")+1:])
	columns := s.Column+s.HeightColumn+s.CountColumn != ""
	switch {
	case format == "tsv":
		return s.scanTable(newLines(s.name, text), "\t")
	case format == "csv" || columns && s.Format == "" && format != "json":
		return s.scanTable(newLines(s.name, text), "\t;,") // spreadsheets save all three as .csv
	case columns:
		return fmt.Errorf("%s is read as %s, which has no columns; leave out the flags for columns, or if it has them give -format csv or -format tsv", s.name, format)
	case format == "json":
		return s.scanJSON(text)
	case format == "hosts":
		return s.scanHosts(newLines(s.name, text))
	case s.Format == "balances":
		return s.scanBalances(newLines(s.name, text))
	case s.Format == "lines":
		return s.scanLines(newLines(s.name, text), nil, s.takeLine)
	default:
		return s.scanList(newLines(s.name, text))
	}
}

// take visits an arrival, unless its key is blank.
func (s *scanner) take(arrival Arrival) (err error) {
	if s.Counts == Summed {
		if arrival.Count > decaytopk.MaxCount-s.total { // so that no sum can overflow
			return errors.New(terminal.English.Sprintf("the counts come to more than the limit of %d; give them in a larger unit, or build a keycount", int64(decaytopk.MaxCount)))
		}
		s.total += arrival.Count
	}
	if arrival.Key, err = Clean(arrival.Key, cmp.Or(s.MaxKeyLen, maxLine)); arrival.Key != "" {
		s.keys++
		s.visit(arrival)
	}
	return err
}

func (s *scanner) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", s.name, line, fmt.Sprintf(format, args...))
}

// note is something that was done to some lines, and is said once.
type note struct {
	what         string
	first, lines int
}

func (s *scanner) noteAt(line int, what string) {
	at := slices.IndexFunc(s.notes, func(n note) bool { return n.what == what })
	if at < 0 {
		at, s.notes = len(s.notes), append(s.notes, note{what: what, first: line})
	}
	s.notes[at].lines++
}

func readError(name string, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%s is cut short; fetch or copy it again", name)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Quote returns the start of a key or a cell, for a message.
func Quote(text string) string {
	if start := fmt.Sprintf("%.48s", text); len(start) < len(text) {
		text = start + "…"
	}
	return strconv.QuoteToGraphic(text)
}
