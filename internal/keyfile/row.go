package keyfile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
)

// row is a record with its cells trimmed.
type row struct {
	line  int
	cells []string
	gap   int // the empty rows just above it
}

// filled returns the number of cells that are not empty.
func (r row) filled() (n int) {
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (r row) width() int { return len(r.cells) }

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

// lacks reports whether no cell is name, in any letter case.
func (r row) lacks(name string) bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return strings.EqualFold(cell, name) })
}

// readRows calls visit with each row that is not empty, up to the first error or the limit.
func readRows(text io.Reader, separator rune, limit int, visit func(row) error) error {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t' // or it would swallow empty cells
	for lastEnd := 0; limit > 0; {
		cells, err := reader.Read()
		if err == io.EOF {
			break
		} else if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		end := line
		for i, cell := range cells {
			cells[i], end = trim(cell), end+strings.Count(cell, "\n")
		}
		if r := (row{line, cells, line - lastEnd - 1}); r.filled() > 0 {
			lastEnd, limit = end, limit-1
			if err := visit(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// firstRows returns the rows at the start of sample, up to any that is malformed.
func firstRows(sample []byte, separator rune) (rows []row, err error) {
	err = readRows(bytes.NewReader(sample), separator, sampleRows, func(r row) error {
		rows = append(rows, r)
		return nil
	})
	return rows, err
}

// usualWidth returns the commonest measure of the rows, and how many have it.
func usualWidth(rows []row, measure func(row) int) (width, count int) {
	counts := map[int]int{}
	for _, r := range rows {
		cells := measure(r)
		if counts[cells]++; counts[cells] > count || counts[cells] == count && cells > width {
			width, count = cells, counts[cells]
		}
	}
	return width, count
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
