package keyfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxTitles is how many rows may stand above the header, comments aside.
const maxTitles = 10

// noColumn stands for a column that was not asked for.
const noColumn = -1

// layout is where a table keeps its keys.
type layout struct {
	separator            rune
	header               row // the zero row if there is none
	width                int // the header's, or else the usual one
	key, heights, counts int // columns, from 0
}

var (
	commentStart = regexp.MustCompile(`^#+(\s|$)`) // # Weekly list
	wordStart    = regexp.MustCompile(`^\pL`)      // Q1 2026
)

func (r row) isComment() bool { return commentStart.MatchString(r.cells[0]) }

// findLayout finds the separator, the header and the columns in the start of a table.
func (s *scanner) findLayout(text []byte, separators string) (layout, error) {
	name := s.firstName()
	start := s.cutSample(text, separators, name)
	if err := s.checkSample(start, name); err != nil {
		return layout{}, err
	}

	l := layout{separator: start.separator}
	l.width, _ = start.usualWidth()
	top := start.likeliestHeader()
	if !s.NoHeader {
		at, err := s.findHeader(start, name)
		if err != nil {
			return layout{}, err
		}
		if err := s.passTitles(start.rows[:at], start.rows[at]); err != nil {
			return layout{}, err
		}
		top = start.rows[at]
		l.header, l.width = top, top.width()
	}

	var err error
	if l.key, err = s.findColumn(s.Column, top); err != nil {
		return layout{}, err
	}
	if l.heights, err = s.findColumn(s.HeightColumn, top); err != nil {
		return layout{}, err
	}
	if l.counts, err = s.findColumn(s.CountColumn, top); err != nil {
		return layout{}, err
	}
	return l, nil
}

// checkSample refuses a table that cannot be read without more from the user.
func (s *scanner) checkSample(start sample, name string) error {
	if len(start.rows) == 0 && start.fault != nil {
		return start.fault
	}
	if len(start.rows) == 0 {
		return s.noKeys()
	}
	width, _ := start.usualWidth()
	isNamed := slices.ContainsFunc(start.rows, func(r row) bool { return r.names(name) })
	if width == 1 && !isNamed { // perhaps because something else parts the cells
		var opening []line
		for _, r := range start.rows {
			opening = append(opening, line{r.line, r.cells[0]})
		}
		if err := s.checkSigns(opening, pairSigns); err != nil {
			return err
		}
	}

	top := start.likeliestHeader()
	switch {
	case s.Column == "":
		return fmt.Errorf("%s has columns, so choose the keys with -column NAME, or if it has no header with -column NUMBER -no-header; line %d has the columns %s", s.name, top.line, top.list())
	case name != "" && s.NoHeader:
		return errors.New("with -no-header, give each column by its number")
	case name != "" && !isNamed && start.fault != nil:
		return start.fault
	case name != "" && !isNamed:
		return s.noSuchColumn(name, top)
	case start.doubtful:
		return s.errorAt(top.line, "cannot tell whether commas or semicolons part the cells; give -separator ',' or -separator ';'")
	case start.separator == ';' && s.Separator == 0 && s.Decimals != nil:
		return s.errorAt(top.line, "semicolons part the cells, and in such a file a point may mark thousands; if 1.500 means one and a half here, give -separator ';' too, and if it means 1500, save the counts without that mark")
	}
	return nil
}

// findHeader returns the index of the first row that names the column.
func (s *scanner) findHeader(start sample, name string) (int, error) {
	if name == "" {
		return s.findHeaderByNumbers(start)
	}
	rows := start.rows
	at := slices.IndexFunc(rows, func(r row) bool { return r.names(name) })
	isTitle := rows[at].filled() == 1 && at+1 < len(rows) && rows[at+1].names(name) // "Names", right above "names,why"
	if isTitle {
		return at + 1, nil
	}
	return at, nil
}

// findHeaderByNumbers is for columns that were all given by number. Only a word
// in the first place of a height or a count shows that a row is a header.
func (s *scanner) findHeaderByNumbers(start sample) (int, error) {
	top := start.likeliestHeader()
	for _, column := range []string{s.Column, s.HeightColumn, s.CountColumn} {
		if _, err := s.findColumn(column, top); err != nil {
			return 0, err
		}
	}
	heights, _ := strconv.Atoi(s.HeightColumn)
	counts, _ := strconv.Atoi(s.CountColumn)
	for at, r := range start.rows {
		number := r.cell(heights-1) + r.cell(counts-1)
		if number == "" || r.isComment() {
			continue
		}
		if wordStart.MatchString(number) && !slices.ContainsFunc(r.cells, hasAddress) {
			s.noteAt(r.line, "took this row as the header, since it has a word in place of a height or a count")
			return at, nil
		}
		break
	}
	first := start.rows[0]
	return 0, s.errorAt(first.line, "cannot tell whether this row (%s) holds a key; if so give -no-header, and if the file has a header give -column NAME", first.list())
}

// passTitles accounts for the rows above the header.
func (s *scanner) passTitles(above []row, header row) error {
	const remedy = "if they hold keys, give the file one header, in its first row, and if not delete them"
	var titles []row
	for _, r := range above {
		if r.isComment() {
			s.noteAt(r.line, "passed over this comment above the header")
		} else {
			titles = append(titles, r)
		}
	}
	if len(titles) > maxTitles {
		return s.errorAt(titles[0].line, "%d rows stand above the header on line %d, which is too many for titles; %s", len(titles), header.line, remedy)
	}
	for _, title := range titles {
		if slices.ContainsFunc(title.cells, hasAddress) {
			return s.errorAt(title.line, "this row has an address, but is among those above the header on line %d; %s", header.line, remedy)
		}
		text := strings.Join(title.cells[:title.reach()], " ")
		s.noteAt(title.line, fmt.Sprintf("passed over %s as a title, since the header is on line %d", Quote(text), header.line))
	}
	return nil
}

// firstName returns the first of the columns that was given by name, or "".
func (o Options) firstName() string {
	for _, column := range []string{o.Column, o.HeightColumn, o.CountColumn} {
		if _, err := strconv.Atoi(column); err != nil && column != "" {
			return trim(column)
		}
	}
	return ""
}

// findColumn returns the index of a column given by name or number.
func (s *scanner) findColumn(column string, top row) (int, error) {
	if column == "" {
		return noColumn, nil
	}
	if number, err := strconv.Atoi(column); err == nil {
		if number < 1 || number > top.width() {
			return 0, s.noSuchColumn(column, top)
		}
		return number - 1, nil
	}
	name := trim(column)
	at := top.columnOf(name)
	if at < 0 {
		return 0, s.noSuchColumn(column, top)
	}
	rest := row{cells: top.cells[at+1:]}
	if rest.names(name) {
		return 0, s.errorAt(top.line, "more than one column is named %s, so rename one: %s", Quote(column), top.list())
	}
	return at, nil
}

func (s *scanner) noSuchColumn(column string, top row) error {
	return fmt.Errorf("%s has no column %s; line %d has the columns %s. If the header is further down, delete the lines above it, and if another character parts the cells, give -separator", s.name, Quote(column), top.line, top.list())
}
