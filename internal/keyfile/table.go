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

	"gnosketch/go/decaytopk"
	"gnosketch/internal/terminal"
)

// scanTable reads a table whose cells are parted by one of separators.
func (s *scanner) scanTable(text *lines, separators string) error {
	buffered := bufio.NewReaderSize(text, sampleBytes)
	sample, err := buffered.Peek(sampleBytes)
	if err != nil && err != io.EOF {
		return err
	}
	first, _, _ := bytes.Cut(bytes.TrimSpace(sample), []byte("\n"))
	if err := s.checkSigns([]line{{1, string(first)}}, tableSigns); err != nil {
		return err
	}
	t := table{scanner: s}
	if t.layout, err = s.findLayout(sample, separators); err == nil {
		err = readRows(buffered, t.separator, t.takeRow)
	}
	// Lenient quoting could join many rows into one cell, and lose their keys.
	if malformed := (*csv.ParseError)(nil); errors.As(err, &malformed) {
		return s.errorAt(malformed.StartLine, `%v; a cell that has a quote must be in quotes, with its own doubled, as in "5"" nail"`, malformed.Err)
	} else if err != nil {
		return err
	}

	if key := t.last.cell(t.key); t.header.cells != nil && totals.MatchString(key) {
		if t.last.filled() < t.header.filled() || s.CountColumn != "" && 2*t.count == t.total {
			return s.errorAt(t.last.line, "the last row looks like totals, not a key; delete it, or if it is a key move it up")
		}
		s.noteAt(t.last.line, "took %q as a key; if this row holds totals, delete it", key)
	}
	if t.blanks.lines > 0 {
		s.noteAt(t.blanks.first, "passed over this row, whose key is empty; such rows in all: %d", t.blanks.lines)
	}
	if t.zeros.lines > 0 {
		s.noteAt(t.zeros.first, "passed over this row, whose count is 0; such rows in all: %d", t.zeros.lines)
	}
	return nil
}

var totals = regexp.MustCompile(`(?i)^(grand )?totals?:?$`)

// table is a scan of a table in progress.
type table struct {
	*scanner
	layout
	last          row
	height, count int64 // of the last row
	total         int64 // of the counts
	blanks, zeros tally
}

func (t *table) takeRow(r row) error {
	repeat := slices.Equal(r.cells, t.header.cells) // as where files were joined
	switch {
	case r.line <= t.header.line || repeat && r.filled() > 1:
		return nil
	case repeat:
		return t.errorAt(r.line, "cannot tell whether %s is a key or the header again; if it is a key rename the header, and if not delete this row", Quote(r.cell(t.key)))
	case r.reach() > t.width:
		return t.errorAt(r.line, "the row has %d cells and the table %d; put quotes around a cell that has %q in it", len(r.cells), t.width, t.separator)
	case len(r.cells) <= t.key || len(r.cells) == 1 && t.width > 1:
		return t.errorAt(r.line, "the row has only %d of the table's %d cells; complete it, or delete it if it is a remark", len(r.cells), t.width)
	case r.cells[t.key] == "":
		t.blanks.add(r.line)
		return nil
	}
	t.last = r
	err := t.readNumbers(r)
	if err == nil && t.count == 0 {
		t.zeros.add(r.line)
	} else if err == nil {
		err = t.take(Arrival{r.cells[t.key], t.height, t.count})
	}
	if err != nil {
		return t.errorAt(r.line, "%v", err)
	}
	return nil
}

// readNumbers sets the height and the count from a row.
func (t *table) readNumbers(r row) (err error) {
	before := t.height
	if t.HeightColumn != "" {
		if t.height, err = parseWhole("height", r.cell(t.heights)); err != nil {
			return err
		}
	}
	if t.height < before { // a structure would count it at the latest height that it knows
		return fmt.Errorf("the height %d comes after %d; sort the rows by height, lowest first", t.height, before)
	}
	if t.count = 1; t.CountColumn != "" {
		t.count, err = parseWhole("count", r.cell(t.counts))
	}
	if t.count > decaytopk.MaxCount-t.total { // so that no sum can overflow
		return errors.New(terminal.English.Sprintf("the counts come to more than the limit of %d; give them in a larger unit", int64(decaytopk.MaxCount)))
	}
	t.total += t.count
	return err
}

// floatForm is a whole number as a spreadsheet may write it. It leaves out
// 21.000, where the point may mark thousands.
var floatForm = regexp.MustCompile(`^\d+(\.00?|(\.\d+)?[eE]\+?\d+)?$`)

func parseWhole(what, cell string) (int64, error) {
	if n, err := strconv.ParseInt(cell, 10, 64); err == nil && n >= 0 {
		return n, nil
	}
	switch n, _ := strconv.ParseFloat(cell, 64); {
	case !floatForm.MatchString(cell) || n != math.Trunc(n):
		return 0, fmt.Errorf("the %s %s is not a whole number from 0 up, in plain digits with no mark for thousands, such as 21000", what, Quote(cell))
	case n >= 1<<53:
		return 0, fmt.Errorf("the %s %s is too large", what, Quote(cell))
	default:
		return int64(n), nil
	}
}
