package keyfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A table's layout is judged from its start.
const (
	sampleBytes = 2 * maxLine
	sampleRows  = 200
)

// layout is where a table keeps its keys.
type layout struct {
	separator    rune
	header       row // the zero row if there is none
	width        int
	key, heights int // columns, from 0
}

func (s *scanner) findLayout(sample []byte, extension string) (l layout, err error) {
	name := ""
	for _, column := range []string{s.HeightColumn, s.Column} {
		if _, err := strconv.Atoi(column); err != nil && column != "" {
			name = column
		}
	}
	l.separator = findSeparator(sample, extension, name)
	rows, err := firstRows(sample, l.separator)
	if err != nil && (len(rows) == 0 || name != "" && findHeader(rows, name) < 0) {
		return l, err
	} else if len(rows) == 0 {
		return l, fmt.Errorf("%s has no keys", s.name)
	}

	// A title, and whatever else lies above a table, has fewer cells.
	top := slices.MaxFunc(rows, func(a, b row) int { return a.filled() - b.filled() })
	below := rows[slices.IndexFunc(rows, func(r row) bool { return r.line == top.line })+1:]
	l.width, _ = usualWidth(rows)
	titled := len(rows[0].cells) < l.width || rows[0].filled() == 1 && top.filled() > 1
	switch at := findHeader(rows, name); {
	case s.Column == "":
		return l, fmt.Errorf("%s is a table, so choose the keys with -column NAME or -column NUMBER; line %d has the columns %s", s.name, top.line, top.list())
	case name != "" && s.NoHeader:
		return l, errors.New("with -no-header, give each column by its number")
	case name != "" && at < 0:
		return l, s.noSuchColumn(name, top)
	case name != "":
		l.header = rows[at]
	case s.NoHeader:
	case isHeader(top, below) && !isData(top, below):
		l.header = top
		s.noteAt(top.line, "taken as the header; if it holds a key, give -no-header")
	case titled || isHeader(top, below) || !isData(rows[0], rows[1:]):
		if _, err := s.findColumn(s.Column, layout{width: l.width}, top); err != nil {
			return l, err
		}
		return l, s.errorAt(rows[0].line, "cannot tell whether this row (%s) holds a key; if so give -no-header, and if the table has a header give -column NAME", rows[0].list())
	}
	if l.header.cells != nil {
		l.width, top = len(l.header.cells), l.header
	}

	if l.key, err = s.findColumn(s.Column, l, top); err != nil || s.HeightColumn == "" {
		return l, err
	}
	l.heights, err = s.findColumn(s.HeightColumn, l, top)
	return l, err
}

// findColumn returns the index of a column given by name or number.
func (s *scanner) findColumn(column string, l layout, top row) (int, error) {
	if number, err := strconv.Atoi(column); err == nil {
		if number < 1 || number > l.width {
			return 0, s.noSuchColumn(column, top)
		}
		return number - 1, nil
	}
	at := slices.IndexFunc(l.header.cells, named(column))
	if at < 0 {
		return 0, s.noSuchColumn(column, top)
	}
	if slices.ContainsFunc(l.header.cells[at+1:], named(column)) {
		return 0, s.errorAt(top.line, "more than one column is named %s, so give its number: %s", quote(column), top.list())
	}
	return at, nil
}

func (s *scanner) noSuchColumn(column string, top row) error {
	return fmt.Errorf("%s has no column %s; line %d has the columns %s", s.name, quote(column), top.line, top.list())
}

func named(name string) func(cell string) bool {
	name = norm.NFC.String(trim(name))
	return func(cell string) bool { return name != "" && strings.EqualFold(norm.NFC.String(cell), name) }
}

// firstRows returns the rows at the start of sample, up to any that is malformed.
func firstRows(sample []byte, separator rune) (rows []row, err error) {
	enough := errors.New("enough")
	err = readRows(bytes.NewReader(sample), separator, func(r row) error {
		if rows = append(rows, r); len(rows) == sampleRows {
			return enough
		}
		return nil
	})
	if err == enough {
		err = nil
	}
	return rows, err
}

// findSeparator returns the separator that cuts the most rows into equal numbers
// of cells. If the header has a known name, it must cut that out too.
func findSeparator(sample []byte, extension, name string) rune {
	best, most := ',', 0 // for a table of one column
	if extension == ".tsv" {
		best = '\t'
	}
	for _, separator := range "\t;," { // in a tie, the one that is rarer within cells
		rows, _ := firstRows(sample, separator)
		width, count := usualWidth(rows)
		if at := findHeader(rows, name); at >= 0 {
			width = len(rows[at].cells)
		} else if 2*count < len(rows) {
			continue
		} else if name != "" {
			count = 1 // good enough to list the columns
		}
		if width > 1 && count > most {
			best, most = separator, count
		}
	}
	return best
}

// usualWidth returns the commonest number of cells, and how many rows have it.
func usualWidth(rows []row) (width, count int) {
	counts := map[int]int{}
	for _, r := range rows {
		cells := len(r.cells)
		if counts[cells]++; counts[cells] > count || counts[cells] == count && cells > width {
			width, count = cells, counts[cells]
		}
	}
	return width, count
}

// findHeader returns the index of the first row that names a column, or -1. A
// title of one cell that is that name yields to a fuller row.
func findHeader(rows []row, name string) int {
	names := func(r row) bool { return slices.ContainsFunc(r.cells, named(name)) }
	if at := slices.IndexFunc(rows, func(r row) bool { return r.filled() > 1 && names(r) }); at >= 0 {
		return at
	}
	return slices.IndexFunc(rows, names)
}

// isHeader reports whether r is all words, one of them above a column of numbers,
// dates or addresses.
func isHeader(r row, below []row) bool {
	return !slices.ContainsFunc(r.cells, hasDigit) && anyColumn(r, below, func(_ string, others []string) bool {
		return !slices.ContainsFunc(others, func(other string) bool { return !hasDigit(other) })
	})
}

// isData reports whether r resembles the rows below it: one of its cells starts
// like a number, recurs, or is as long as all the others in its column.
func isData(r row, below []row) bool {
	return anyColumn(r, below, func(cell string, others []string) bool {
		return startsWithDigit(cell) && startsWithDigit(others[0]) || slices.Contains(others, cell) ||
			hasDigit(cell) && !slices.ContainsFunc(others, func(other string) bool { return len(other) != len(cell) })
	})
}

// anyColumn reports whether test holds for a cell of r and the cells below it.
// Empty cells are left out.
func anyColumn(r row, below []row, test func(cell string, others []string) bool) bool {
	for column, cell := range r.cells {
		var others []string
		for _, other := range below {
			if other.cell(column) != "" {
				others = append(others, other.cell(column))
			}
		}
		if cell != "" && len(others) > 0 && test(cell, others) {
			return true
		}
	}
	return false
}

func hasDigit(cell string) bool { return strings.ContainsAny(cell, "0123456789") }

func startsWithDigit(cell string) bool { return cell != "" && hasDigit(cell[:1]) }
