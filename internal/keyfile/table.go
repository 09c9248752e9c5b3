package keyfile

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"
)

// table is a scan of a CSV or TSV file in progress.
type table struct {
	*scanner
	layout
	last   row   // the last that gave a key, since the header
	height int64 // of that row
	totals totals
}

// scanTable reads a table whose cells are parted by one of separators, unless the user has named another.
func (s *scanner) scanTable(text *lines, separators string) error {
	if s.Separator != 0 {
		separators = string(s.Separator)
	}
	buffered := bufio.NewReaderSize(text, sampleBytes)
	start, err := buffered.Peek(sampleBytes)
	if err != nil && err != io.EOF {
		return err
	}
	first, _, _ := bytes.Cut(bytes.TrimSpace(start), []byte("\n"))
	if err := s.checkSigns([]line{{1, string(first)}}, formSigns); err != nil {
		return err
	}
	found, err := s.findLayout(start, separators)
	if err != nil {
		return err
	}

	t := table{scanner: s, layout: found}
	rows := newRowReader(s.name, buffered, t.separator)
	for {
		r, err := rows.next()
		if err == io.EOF {
			return t.judgeTotals()
		}
		if err != nil {
			return err
		}
		if err := t.takeRow(r); err != nil {
			return err
		}
	}
}

func (t *table) takeRow(r row) error {
	if r.line <= t.header.line { // findLayout has accounted for it
		return nil
	}
	if t.repeatsHeader(r) && r.filled() > 1 { // as where files were joined
		t.last = row{}
		return nil
	}
	for _, check := range rowChecks {
		if fault := check.fault(t, r); fault != "" {
			return t.errorAt(r.line, "%s", fault)
		}
	}
	if r.cell(t.key) == "" {
		t.passKeyless(r)
		return nil
	}

	t.last = r
	if err := t.readHeight(r); err != nil {
		return err
	}
	count, err := t.readCount(r)
	if err != nil {
		return err
	}
	t.watchTotals(r, count)
	if isNamed(r.cell(t.key), t.header.cell(t.key)) {
		t.noteAt(r.line, "took the column's name for a key; if this row is a header, delete it")
	}
	return t.take(r.line, Arrival{r.cell(t.key), t.height, count})
}

func (t *table) repeatsHeader(r row) bool {
	return slices.EqualFunc(r.cells[:r.reach()], t.header.cells[:t.header.reach()], strings.EqualFold)
}

func (t *table) passKeyless(r row) {
	const what = "passed over this row, whose key is empty"
	if r.cell(t.counts) == "" {
		t.noteAt(r.line, what)
		return
	}
	amount, err := t.parseCount(r.cell(t.counts))
	if err != nil {
		t.noteAt(r.line, what+" and whose count cannot be read")
		return
	}
	t.noteAt(r.line, what).add(amount.asWritten(t.Decimals))
}

func (t *table) readHeight(r row) error {
	if t.heights == noColumn {
		return nil
	}
	height, err := parseHeight(r.cell(t.heights))
	if err != nil {
		return t.errorAt(r.line, "the height %s %v", Quote(r.cell(t.heights)), err)
	}
	if height < t.height { // a structure would count it at the latest height that it knows
		return t.errorAt(r.line, "the height %d comes after %d; sort the rows by height, lowest first", height, t.height)
	}
	t.height = height
	return nil
}

func (t *table) readCount(r row) (int64, error) {
	if t.counts == noColumn {
		return 1, nil
	}
	count, err := t.parseCount(r.cell(t.counts))
	if err != nil {
		return 0, t.errorAt(r.line, "the count %s %v", Quote(r.cell(t.counts)), err)
	}
	if count.dropped != nil {
		t.noteAt(r.line, "dropped the digits of this count that lie past -decimals").add(count.dropped)
	}
	return count.whole, nil
}
