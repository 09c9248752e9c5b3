package keyfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A file is judged from its start.
const (
	sampleBytes = 2 * maxLine
	sampleRows  = 200
)

// layout is where a table keeps its keys.
type layout struct {
	separator            rune
	header               row // the zero row if there is none
	width                int
	key, heights, counts int // columns, from 0
}

func (s *scanner) findLayout(sample []byte, separators string) (l layout, err error) {
	name := cmp.Or(nameIn(s.Column), nameIn(s.HeightColumn), nameIn(s.CountColumn))
	separator, sure := findSeparator(sample, separators, name)
	rows, err := firstRows(sample, separator)
	if len(rows) == 0 {
		return l, cmp.Or(err, fmt.Errorf("%s has no keys", s.name))
	}
	at, found := findTop(rows, name)
	top := rows[at]
	l.separator = separator
	l.width, _ = usualWidth(rows, row.width)
	switch {
	case s.Column == "":
		return l, fmt.Errorf("%s has columns, so choose the keys with -column NAME, or if it has no header with -column NUMBER -no-header; line %d has the columns %s", s.name, top.line, top.list())
	case name != "" && s.NoHeader:
		return l, errors.New("with -no-header, give each column by its number")
	case name != "" && !found:
		return l, cmp.Or(err, s.noSuchColumn(name, top))
	case !sure:
		return l, s.errorAt(top.line, "cannot tell whether commas or semicolons part the cells; add a header, and give -column NAME")
	}

	if l.width == 1 && name == "" { // perhaps because something else parts the cells
		var opening []line
		for _, r := range rows {
			opening = append(opening, line{r.line, r.cells[0]})
		}
		if err := s.checkSigns(opening, pairSigns); err != nil {
			return l, err
		}
	}

	var keyErr, heightErr, countErr error
	l.key, keyErr = s.findColumn(s.Column, top)
	l.heights, heightErr = s.findColumn(s.HeightColumn, top)
	l.counts, countErr = s.findColumn(s.CountColumn, top)
	switch err := cmp.Or(keyErr, heightErr, countErr); {
	case err != nil || s.NoHeader:
		return l, err
	case found:
	case word.MatchString(top.cell(l.heights)) || word.MatchString(top.cell(l.counts)):
		s.noteAt(top.line, "took this row as the header, since it has a word in place of a height or a count")
	default:
		return l, s.errorAt(rows[0].line, "cannot tell whether this row (%s) holds a key; if so give -no-header, and if the file has a header give -column NAME", rows[0].list())
	}
	l.header, l.width = top, top.width()
	return l, nil
}

// nameIn returns column, unless that is a number.
func nameIn(column string) string {
	if _, err := strconv.Atoi(column); err == nil {
		return ""
	}
	return column
}

// findColumn returns the index of a column given by name or number.
func (s *scanner) findColumn(column string, top row) (int, error) {
	at := slices.IndexFunc(top.cells, named(column))
	if number, err := strconv.Atoi(column); err == nil {
		at = number - 1
	} else if slices.ContainsFunc(top.cells[at+1:], named(column)) {
		return 0, s.errorAt(top.line, "more than one column is named %s, so rename one: %s", Quote(column), top.list())
	}
	if column != "" && (at < 0 || at >= top.width()) {
		return 0, s.noSuchColumn(column, top)
	}
	return at, nil
}

func (s *scanner) noSuchColumn(column string, top row) error {
	return fmt.Errorf("%s has no column %s; line %d has the columns %s. If the header is further down, delete the lines above it", s.name, Quote(column), top.line, top.list())
}

func named(name string) func(cell string) bool {
	name = norm.NFC.String(trim(name))
	return func(cell string) bool { return name != "" && strings.EqualFold(norm.NFC.String(cell), name) }
}

// findSeparator returns the separator that cuts name out of a header, or else
// that cuts the most rows evenly. A tab wins a tie, since no key holds one.
func findSeparator(sample []byte, separators, name string) (best rune, sure bool) {
	best, sure, most := rune(separators[len(separators)-1]), true, 0 // for a table of one column
	for _, separator := range separators {
		rows, _ := firstRows(sample, separator)
		width, count := usualWidth(rows, row.width)
		switch at, found := findTop(rows, name); {
		case found && rows[at].width() > 1:
			return separator, true
		case found || width < 2 || 2*count < len(rows):
		case count > most:
			best, sure, most = separator, true, count
		case count == most && best != '\t':
			sure = false
		}
	}
	return best, sure
}

var remark, word = regexp.MustCompile(`^(# |sep=)`), regexp.MustCompile(`^\pL`)

// findTop returns the index of the table's first row, and whether that names a
// column. Above it lie only remarks, and titles that stop short of the last column
// or, where there is one column, that the file's first empty row sets apart.
func findTop(rows []row, name string) (at int, found bool) {
	width, _ := usualWidth(rows, row.width)
	reach, _ := usualWidth(rows, row.reach)
	at = max(0, slices.IndexFunc(rows, func(r row) bool {
		return r.width() >= width && r.reach() >= reach && r.filled() >= min(width, 2) && !remark.MatchString(r.cells[0])
	}))
	// Upwards, since a header too can stop short. A title of one cell may be the name as well.
	for i := min(len(rows)-1, at+4); i >= 0; i-- {
		setApart := width == 1 && i > 0 && rows[i].gap > 0 && rows[i-1].line < rows[0].line+i
		if (i <= at || setApart) && slices.ContainsFunc(rows[i].cells, named(name)) && (!found || rows[i].filled() > 1) {
			at, found = i, true
		}
	}
	return at, found
}
