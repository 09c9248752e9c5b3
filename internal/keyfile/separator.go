package keyfile

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"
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

// cutSample chooses the separator that cuts name out of the earliest row of several
// cells, or else the one that cuts most of the rows evenly.
func (s *scanner) cutSample(text []byte, separators, name string) sample {
	var cuts []sample
	for _, separator := range separators {
		cuts = append(cuts, s.cutAt(text, separator))
	}
	earliest := slices.MinFunc(cuts, func(a, b sample) int { return cmp.Compare(a.lineNaming(name), b.lineNaming(name)) })
	if earliest.lineNaming(name) != noLine {
		return earliest
	}
	return mostEven(cuts)
}

const noLine = math.MaxInt

func (s sample) lineNaming(name string) int {
	for _, r := range s.rows {
		if r.width() > 1 && r.names(name) {
			return r.line
		}
	}
	return noLine
}

func mostEven(cuts []sample) sample {
	best := cuts[len(cuts)-1] // for a table of one column
	most := 0
	for _, cut := range cuts {
		width, even := cut.usualWidth()
		if width < 2 || 2*even < len(cut.rows) {
			continue
		}
		if even > most {
			best, most = cut, even
		} else if even == most && best.separator != '\t' {
			best.doubtful = true
		}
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
