package keyfile

import (
	"bufio"
	"bytes"
	"cmp"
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
		err = readRows(buffered, t.separator, math.MaxInt, t.takeRow)
	}
	// Lenient quoting could join many rows into one cell, and lose their keys.
	if malformed := (*csv.ParseError)(nil); errors.As(err, &malformed) {
		return s.errorAt(malformed.StartLine, `%v; a cell that has a quote must be in quotes, with its own doubled, as in "5"" nail"`, malformed.Err)
	} else if err != nil {
		return err
	}

	// A total need not be the sum: users are counted once, and an export may leave out small rows.
	if t.CountColumn != "" && (t.highestTotal > t.highest || t.highestTotal == t.highest && t.highest > 0 && t.keys == 2) {
		return s.errorAt(t.totalsLine, "this row looks like totals, by its name and its count; delete it, or if it is a key split its count over several rows")
	}
	return nil
}

var (
	totalsName = regexp.MustCompile(`(?i)^(grand |sub-?)?totals? ?:?$`)
	numberCell = regexp.MustCompile(`^\PL*\d\PL*$`)
	columnName = regexp.MustCompile(`^(\pL[\pL\pM _()-]*)?$`)
)

// table is a scan of a CSV or TSV file in progress.
type table struct {
	*scanner
	layout
	last                  row   // that was not a header
	height                int64 // of that row
	highest, highestTotal int64 // of the counts: in keys' rows, and in those that are named as totals
	totalsLine            int
}

func (t *table) takeRow(r row) error {
	repeat := slices.EqualFunc(r.cells, t.header.cells, strings.EqualFold) // as where files were joined
	isTotals := totalsName.MatchString(r.cell(t.key)) || totalsName.MatchString(r.cells[0])
	switch {
	case r.line <= t.header.line || repeat && r.filled() > 1:
		return nil
	case repeat:
		return t.errorAt(r.line, "cannot tell whether %s is a key or the header again; if it is a key rename the header, and if not delete this row", Quote(r.cell(t.key)))
	case r.filled() > 1 && !slices.ContainsFunc(r.cells, t.header.lacks):
		return t.errorAt(r.line, "this row has the header's names in other columns (%s); give every part of the file the same columns, in one order", r.list())
	case !isTotals && t.mayStartAnother(r):
		return t.errorAt(r.line, "a second table or a remark may start here (%s); if so move it and all below it to another file, and if not delete the empty row above", r.list())
	case r.reach() > t.width:
		return t.errorAt(r.line, "the row has %d cells and should have %d; put quotes around a cell that has %q in it", len(r.cells), t.width, t.separator)
	case len(r.cells) <= t.key || len(r.cells) == 1 && t.width > 1:
		return t.errorAt(r.line, "the row has only %d of the %d cells; complete it, or if it is a remark or a title, delete it and any table that it heads", len(r.cells), t.width)
	case r.cells[t.key] == "":
		t.noteAt(r.line, "passed over this row, whose key is empty")
		return nil
	case isTotals && r.filled() < cmp.Or(t.header.filled(), t.width):
		return t.errorAt(r.line, "this row looks like totals, by its name and its empty cell; delete it, or if it is a key fill the cell")
	}
	t.last = r
	count, err := t.readNumbers(r)
	switch {
	case err != nil:
		return t.errorAt(r.line, "%v", err)
	case count == 0:
		t.noteAt(r.line, "passed over this row, whose count is 0")
		return nil
	case !isTotals:
		t.highest = max(t.highest, count)
	default:
		t.noteAt(r.line, "took this row for a key's; if it holds totals, delete it")
		if count > t.highestTotal {
			t.totalsLine, t.highestTotal = r.line, count
		}
	}
	return t.takeAt(r.line, Arrival{r.cells[t.key], t.height, count})
}

// mayStartAnother reports whether empty rows set r apart, and it could be a header, a title or
// a remark. docs/offchain.md lists the signs.
func (t *table) mayStartAnother(r row) bool {
	if t.last.cells == nil || r.gap <= t.last.gap { // some files have an empty row after each
		return false
	}
	// In a single column of words, an empty row is only an empty cell.
	onlyNames := r.cell(t.key) != "" && (t.width > 1 || !columnName.MatchString(t.last.cells[0]))
	for column, cell := range r.cells {
		if cell != "" && cell == t.header.cell(column) || word.MatchString(cell) && numberCell.MatchString(t.last.cell(column)) {
			return true
		}
		onlyNames = onlyNames && columnName.MatchString(cell)
	}
	title := r.reach() == 1 && t.last.reach() > 1
	remark := t.width > 1 && strings.Contains(r.cell(t.key), " ") && !strings.Contains(t.last.cell(t.key), " ")
	return onlyNames || title || remark || r.width() != t.last.width() && r.width() != t.width
}

// readNumbers sets the height from a row, and returns its count.
func (t *table) readNumbers(r row) (count int64, err error) {
	before := t.height
	if t.HeightColumn != "" {
		if t.height, err = t.parseWhole("height", r.cell(t.heights)); err != nil {
			return 0, err
		}
	}
	if t.height < before { // a structure would count it at the latest height that it knows
		return 0, fmt.Errorf("the height %d comes after %d; sort the rows by height, lowest first", t.height, before)
	}
	if t.CountColumn == "" {
		return 1, nil
	}
	return t.parseWhole("count", r.cell(t.counts))
}

// floatForm is a whole number as a spreadsheet may write it. It leaves out
// 21.000, where the point may mark thousands.
var floatForm = regexp.MustCompile(`^\d+(\.00?|(\.\d+)?[eE]\+?\d+)?$`)

func (t *table) parseWhole(what, cell string) (int64, error) {
	if n, err := strconv.ParseInt(cell, 10, 64); err == nil && n >= 0 {
		return n, nil
	}
	switch n, _ := strconv.ParseFloat(cell, 64); {
	case !floatForm.MatchString(cell) || n != math.Trunc(n):
		return 0, fmt.Errorf("the %s %s is not a whole number from 0 up, in plain digits with no mark for thousands, such as 21000", what, Quote(cell))
	case n >= 1<<53:
		return 0, fmt.Errorf("the %s %s is too large; in plain digits the limit is %d", what, Quote(cell), int64(math.MaxInt64))
	case t.Counts == Exact && strings.ContainsAny(cell, "eE"):
		return 0, fmt.Errorf("the %s %s may have been rounded by a spreadsheet; save it with all its digits", what, Quote(cell))
	default:
		return int64(n), nil
	}
}
