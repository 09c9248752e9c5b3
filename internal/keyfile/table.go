package keyfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// row is a record with its cells trimmed.
type row struct {
	line  int
	cells []string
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

// cell returns the cell in a column, which is empty past the row's end.
func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// readRows calls visit with each row that is not empty.
func readRows(text io.Reader, separator rune, visit func(row) error) error {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t' // or it would swallow empty cells
	for {
		cells, err := reader.Read()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		for i, cell := range cells {
			cells[i] = trim(cell)
		}
		line, _ := reader.FieldPos(0)
		if r := (row{line, cells}); r.filled() > 0 {
			if err := visit(r); err != nil {
				return err
			}
		}
	}
}

func (s *scanner) scanTable(text *lines, extension string) error {
	buffered := bufio.NewReaderSize(text, sampleBytes)
	sample, err := buffered.Peek(sampleBytes)
	if err != nil && err != io.EOF {
		return err
	}
	if len(bytes.TrimSpace(sample)) == 0 {
		return nil
	}
	t := table{scanner: s}
	if t.layout, err = s.findLayout(sample, extension); err == nil {
		err = readRows(buffered, t.separator, t.takeRow)
	}
	// Lenient quoting could join many rows into one cell, and lose their keys.
	if malformed := (*csv.ParseError)(nil); errors.As(err, &malformed) {
		return s.errorAt(malformed.StartLine, `%v; a cell that has a quote must be in quotes, with its own doubled, as in "5"" nail"`, malformed.Err)
	} else if err != nil {
		return err
	}

	if key := t.last.cell(t.key); t.header.cells != nil && totals.MatchString(key) {
		if t.last.filled() < t.header.filled() {
			return s.errorAt(t.last.line, "the last row looks like totals, not a key; delete it, or fill its empty cells")
		}
		s.noteAt(t.last.line, "took %q as a key; if this row holds totals, delete it", key)
	}
	if t.blanks > 0 {
		s.noteAt(t.firstBlank, "passed over this row, whose key is empty; such rows in all: %d", t.blanks)
	}
	return nil
}

var totals = regexp.MustCompile(`(?i)^(grand )?totals?:?$`)

// table is a scan of a table in progress.
type table struct {
	*scanner
	layout
	last               row
	height             int64 // of the last row
	blanks, firstBlank int
}

func (t *table) takeRow(r row) error {
	switch {
	case r.line <= t.header.line || slices.Equal(r.cells, t.header.cells): // it recurs where files were joined
		return nil
	case len(r.cells) > t.width && row{cells: r.cells[t.width:]}.filled() > 0:
		return t.errorAt(r.line, "the row has %d cells and the table %d; put quotes around a cell that has %q in it", len(r.cells), t.width, t.separator)
	case len(r.cells) <= t.key || len(r.cells) == 1 && t.width > 1:
		return t.errorAt(r.line, "the row has only %d of the table's %d cells; complete it, or delete it if it is a remark", len(r.cells), t.width)
	case r.cells[t.key] == "":
		if t.blanks++; t.blanks == 1 {
			t.firstBlank = r.line
		}
		return nil
	}
	if t.HeightColumn != "" {
		height, err := parseHeight(r.cell(t.heights))
		if err != nil {
			return t.errorAt(r.line, "%v", err)
		}
		// A structure would count an earlier arrival at the latest height that it knows.
		if height < t.height {
			return t.errorAt(r.line, "the height %d comes after %d; sort the rows by height, lowest first", height, t.height)
		}
		t.height = height
	}
	t.last = r
	return t.take(r.line, r.cells[t.key], t.height)
}

// floatForm is a whole number as a spreadsheet may write it. It leaves out
// 21.000, where the point may mark thousands.
var floatForm = regexp.MustCompile(`^\d+(\.00?|(\.\d+)?[eE]\+?\d+)$`)

func parseHeight(cell string) (int64, error) {
	if height, err := strconv.ParseInt(cell, 10, 64); err == nil && height >= 0 {
		return height, nil
	}
	if height, _ := strconv.ParseFloat(cell, 64); floatForm.MatchString(cell) && height == math.Trunc(height) && height < 1<<53 {
		return int64(height), nil
	}
	return 0, fmt.Errorf("the height %s is not a whole number from 0 up, in plain digits such as 21000", quote(cell))
}

// quote returns the start of a cell, for a message.
func quote(cell string) string {
	if start := fmt.Sprintf("%.48s", cell); len(start) < len(cell) {
		cell = start + "…"
	}
	return strconv.QuoteToGraphic(cell)
}

// list returns a row's cells with their numbers, for a message.
func (r row) list() string {
	var items []string
	for i, cell := range r.cells {
		if cell != "" {
			items = append(items, fmt.Sprintf("%d %s", i+1, quote(cell)))
		}
	}
	return strings.Join(items, ", ")
}
