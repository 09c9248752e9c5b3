package keyfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// rowCheck finds one way in which a row below the header would be misread.
type rowCheck struct {
	name    string
	example string                       // a file that it stops, with its keys under "who" and any counts under "n"
	fault   func(t *table, r row) string // the cause and the remedy, or "" for a sound row
}

// rowChecks are in the order that gives the most telling message.
var rowChecks = []rowCheck{
	{"the header or a key", "who\nann\nwho\nbo", (*table).headerOrKey},
	{"another header", "who,why\nann,spam\nwhy,who\nscam,bo", (*table).anotherHeader},
	{"a second table", "who,n\nann,20\n\nCity,Users\nOslo,7", (*table).secondTable},
	{"too many cells", "who,why\nDoe, Jane,spam", (*table).tooManyCells},
	{"too few cells", "who,why\nann,spam\nMade by Export 2", (*table).tooFewCells},
	{"a count in two cells", "who,n,\nann,2,500", (*table).splitCount},
	{"numbers out of line", "who,n,why\nann,2,500\nbo,900", (*table).outOfLine},
	{"totals with an empty cell", "who,why,n\nann,spam,1\nTotal,,1", (*table).bareTotals},
}

var (
	plainWords = regexp.MustCompile(`^(\pL[\pL\pM _()-]*:?)?$`) // Home land, or an empty cell
	columnName = regexp.MustCompile(`^(\pL[\pL\pM\d _()-]*)?$`) // Q1, or an empty cell
	numberCell = regexp.MustCompile(`^\PL*\d\PL*$`)             // 20, or 2026-01-03

	leadingGroup = regexp.MustCompile(`^\+?\d{1,3}$`)              // the 2 of 2,500
	laterGroup   = regexp.MustCompile(`^(\d{3}|0\d)(\.\d+)?( |$)`) // its 500, or the 00 of 1,00,000
	onlyDigits   = regexp.MustCompile(`^\+?\d+$`)                  // either half of 12,5
)

func (r row) hasNumber() bool { return slices.ContainsFunc(r.cells, numberCell.MatchString) }

func (r row) hasOnlyWords() bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return !plainWords.MatchString(cell) })
}

func (t *table) headerOrKey(r row) string {
	if !t.repeatsHeader(r) {
		return ""
	}
	return fmt.Sprintf("cannot tell whether %s is a key or the header again; if it is a key rename the header, and if not delete this row", Quote(r.cell(t.key)))
}

// anotherHeader finds where a file with other columns was joined on.
func (t *table) anotherHeader(r row) string {
	names := r
	if r.width() == 1 { // that file may have another separator
		names.cells = strings.Split(r.cells[0], ";")
	}
	key := names.cell(t.key)
	mayBeNames := !names.hasNumber() && columnName.MatchString(key) && !hasAddress(key) // unlike "x.test,domain"
	if !t.reordersHeader(names) && !(mayBeNames && t.hasHeadersName(names)) {
		return ""
	}
	return fmt.Sprintf("this row looks like the header of other columns (%s); give every part of the file the same columns in one order, or if it holds a key, rename the header's columns", names.list())
}

// reordersHeader finds "2026,who" under "who,2026".
func (t *table) reordersHeader(r row) bool {
	isUnknown := func(cell string) bool { return cell != "" && !t.header.names(cell) }
	return r.filled() > 1 && !slices.ContainsFunc(r.cells, isUnknown)
}

// hasHeadersName reports whether r has the name of the keys, or any of the header's in another column.
func (t *table) hasHeadersName(r row) bool {
	for column, name := range t.header.cells {
		at := r.columnOf(name)
		if at >= 0 && (column == t.key || at != column) {
			return true
		}
	}
	return false
}

// secondTable judges a row that an empty row sets apart. Among keys that are not
// addresses, nothing else shows a second table.
func (t *table) secondTable(r row) string {
	isSetApart := t.last.cells != nil && r.gap > t.last.gap // some files have an empty row after each
	if !isSetApart || hasAddress(r.cell(t.key)) || isTotalsName(r, t.key) || !t.mayBeHeading(r) {
		return ""
	}
	return fmt.Sprintf("a second table or a remark may start here (%s); if so move it and all below it to another file, and if not delete the empty row above", r.list())
}

// mayBeHeading compares r with the last row of data.
func (t *table) mayBeHeading(r row) bool {
	if t.width == 1 { // an empty row is only an empty cell, unless "City" follows "x.test"
		return r.hasOnlyWords() && !t.last.hasOnlyWords()
	}
	for column, cell := range r.cells {
		lacksNumber := numberCell.MatchString(t.last.cell(column)) && !numberCell.MatchString(cell) // "City,Q1" after "bo,9"
		if lacksNumber || isNamed(cell, t.header.cell(column)) {                                    // "City,2026" under "who,2026"
			return true
		}
	}
	isSentence := strings.Contains(r.cell(t.key), " ") && !strings.Contains(t.last.cell(t.key), " ") // "Exported May 1, 2026"
	return isSentence || r.cell(t.key) != "" && r.hasOnlyWords()
}

func (t *table) tooManyCells(r row) string {
	if r.reach() <= t.width {
		return ""
	}
	return fmt.Sprintf("the row has %d cells and should have %d; %s", r.width(), t.width, t.howToLineUp())
}

func (t *table) tooFewCells(r row) string {
	if r.width() > t.key && (r.width() > 1 || t.width == 1) {
		return ""
	}
	return fmt.Sprintf("the row has only %d of the %d cells; complete it, or if it is a remark or a title, delete it and any table that it heads", r.width(), t.width)
}

// splitCount finds a count that the separator has cut in two, where no name in the
// header says that the next cell is a column of its own.
func (t *table) splitCount(r row) string {
	next := t.counts + 1
	isColumn := next == t.key || next == t.heights || t.header.cell(next) != "" && r.width() == t.header.width()
	if t.counts == noColumn || isColumn {
		return ""
	}
	count, rest := r.cell(t.counts), r.cell(next)
	hasThousands := leadingGroup.MatchString(count) && laterGroup.MatchString(rest)
	hasDecimalComma := t.Decimals != nil && t.separator == ',' && onlyDigits.MatchString(count) && onlyDigits.MatchString(rest)
	if !hasThousands && !hasDecimalComma {
		return ""
	}
	return fmt.Sprintf("the cells %s and %s may be one count; save the counts with no mark for thousands, and a point before any decimals, or if these are two columns, name both in a header",
		Quote(count), Quote(rest))
}

// outOfLine is for tables that give numbers. With a cell more or less in any row,
// the cell that is read may be another column's, or half of a number.
func (t *table) outOfLine(r row) string {
	if t.counts == noColumn && t.heights == noColumn {
		return ""
	}
	model := t.last
	if r.width() < t.header.reach() {
		model = t.header
	}
	if model.cells == nil || r.width() == model.width() {
		return ""
	}
	return fmt.Sprintf("the row has %d cells and line %d has %d, so their numbers may be in the wrong columns; give every row the same cells, empty ones too, and %s",
		r.width(), model.line, model.width(), t.howToLineUp())
}

func (t *table) howToLineUp() string {
	remedy := fmt.Sprintf("put quotes around a cell that has %q in it", t.separator)
	if t.counts != noColumn {
		remedy = "save the counts with no mark for thousands, and " + remedy
	}
	return remedy
}
