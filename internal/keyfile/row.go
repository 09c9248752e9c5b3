package keyfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// row is a record that is not empty, with its cells trimmed.
type row struct {
	line  int
	cells []string
	gap   int // the empty rows just above it
}

func (r row) width() int { return len(r.cells) }

// filled returns the number of cells that are not empty.
func (r row) filled() (n int) {
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// reach returns the number of cells up to the last that is not empty.
func (r row) reach() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// cell returns the cell in a column, which is empty if the row has none there.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// columnOf returns the first column whose cell is name, or -1.
func (r row) columnOf(name string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return isNamed(cell, name) })
}

func (r row) names(name string) bool { return r.columnOf(name) >= 0 }

// isNamed compares in any letter case, and in either way of writing an accent.
func isNamed(cell, name string) bool {
	return name != "" && strings.EqualFold(norm.NFC.String(cell), norm.NFC.String(name))
}

// list returns a row's cells with their numbers, for a message.
func (r row) list() string {
	var items []string
	for i, cell := range r.cells {
		if cell != "" {
			items = append(items, fmt.Sprintf("%d %s", i+1, Quote(cell)))
		}
	}
	return strings.Join(items, ", ")
}

// rowReader cuts text into rows.
type rowReader struct {
	name    string
	limited *fuse
	records *csv.Reader
	lastEnd int // the line on which the last row ended
}

func newRowReader(name string, text io.Reader, separator rune) *rowReader {
	limited := &fuse{source: text}
	records := csv.NewReader(limited) // it stays strict, or a stray quote could swallow the rows after it
	records.Comma = separator
	records.FieldsPerRecord = -1
	records.TrimLeadingSpace = separator != '\t' // or it would swallow empty cells
	return &rowReader{name: name, limited: limited, records: records}
}

// next returns io.EOF after the last row.
func (rows *rowReader) next() (row, error) {
	for {
		rows.limited.start = rows.records.InputOffset()
		cells, err := rows.records.Read()
		if err != nil {
			return row{}, rows.explain(err)
		}
		start, _ := rows.records.FieldPos(0)
		end := start
		for i, cell := range cells {
			end += strings.Count(cell, "\n")
			cells[i] = trim(cell)
		}
		r := row{line: start, cells: cells, gap: start - rows.lastEnd - 1}
		if rows.records.Comma == ' ' { // spaces at the end of a line make no cell
			r.cells = r.cells[:r.reach()]
		}
		if r.filled() > 0 {
			rows.lastEnd = end
			return r, nil
		}
	}
}

func (rows *rowReader) explain(err error) error {
	const remedy = `a cell that has a quote must be in quotes, with its own doubled, as in "5"" nail"`
	var malformed *csv.ParseError
	switch {
	case errors.As(err, &malformed):
		return fmt.Errorf("%s:%d: %w; %s", rows.name, malformed.StartLine, malformed.Err, remedy)
	case errors.Is(err, errTooLong):
		return fmt.Errorf("%s:%d: the row that starts here may have a quote that is not closed, since %w; %s", rows.name, rows.lastEnd+1, err, remedy)
	}
	return err
}
