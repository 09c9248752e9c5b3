package keyfile

import (
	"bytes"
	"io"
)

// A file's layout is found from its start.
const (
	sampleBytes = 2 * maxLine
	sampleRows  = 200
)

// usualSeparators are those that spreadsheets save in a file named .csv. A tab
// comes first and wins a tie, since no key holds one.
const usualSeparators = "\t;,"

// sample is the start of a table, cut at one separator.
type sample struct {
	separator rune
	rows      []row
	fault     error // why there are no more rows, if one is malformed
	doubtful  bool  // another separator cuts it as evenly
}

// cutSample chooses the separator that cuts name out of a row of several cells,
// or else the one that cuts most of the rows evenly.
func (s *scanner) cutSample(text []byte, separators, name string) sample {
	var best, last sample
	mostEven := 0
	for _, separator := range separators {
		last = s.cutAt(text, separator)
		for _, r := range last.rows {
			if r.width() > 1 && r.names(name) {
				return last
			}
		}
		width, even := last.usualWidth()
		switch {
		case width < 2 || 2*even < len(last.rows):
		case even > mostEven:
			best, mostEven = last, even
		case even == mostEven && best.separator != '\t':
			best.doubtful = true
		}
	}
	if mostEven == 0 { // it has one column
		return last
	}
	return best
}

func (s *scanner) cutAt(text []byte, separator rune) sample {
	cut := sample{separator: separator}
	rows := newRowReader(s.name, bytes.NewReader(text), separator)
	for len(cut.rows) < sampleRows {
		r, err := rows.next()
		if err == io.EOF {
			break
		}
		if err != nil {
			cut.fault = err
			break
		}
		cut.rows = append(cut.rows, r)
	}
	return cut
}

// usualWidth returns the commonest number of cells, and how many rows have it.
func (s sample) usualWidth() (width, rows int) {
	rowsOf := map[int]int{}
	for _, r := range s.rows {
		rowsOf[r.width()]++
	}
	for cells, count := range rowsOf {
		if count > rows || count == rows && cells > width {
			width, rows = cells, count
		}
	}
	return width, rows
}

// likeliestHeader is only for messages, which show the user the columns.
func (s sample) likeliestHeader() row {
	width, _ := s.usualWidth()
	for _, r := range s.rows {
		if r.width() >= width && r.filled() >= min(width, 2) && !r.isComment() {
			return r
		}
	}
	return s.rows[0]
}
