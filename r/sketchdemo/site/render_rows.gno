package site

import (
	"strconv"

	"gno.land/p/moul/md/v0"
	"gno.land/p/moul/mdtable/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

const (
	columnsPerPage = 32
	rowsPerTable   = 2 // more would split their numbers on a phone
)

// renderRows shows some columns of every row: a page of them, or those around
// one cell.
func (s *Stream) renderRows(q ui.Query) string {
	rows, count := countersOf(s.Counts), s.Counts.Width()/columnsPerPage
	page, complaints := ui.WholeNumber("the page", q.Line("page", "1"), 1, count)
	intro := "Every arrival adds 1 to one counter in each row, so each row sums to " + ui.Commas(int(s.Counts.Total())) + "."
	if s.Counts.Total() == 0 {
		intro = "Every counter is 0, because no key has arrived. " + invitation()
	}

	marked := cell{row: -1}
	if q.Typed("column") != "" {
		row, badRow := ui.WholeNumber("the row", q.Line("row", "0"), 0, len(rows)-1)
		column, badColumn := ui.WholeNumber("the column", q.Line("column", "0"), 0, s.Counts.Width()-1)
		if complaints += badRow + badColumn; complaints == "" {
			marked, page = cell{row: row, column: column, counter: rows[row][column]}, 1+column/columnsPerPage
			intro = s.cellSummary(marked)
		}
	}

	var tables []string
	for r := 0; r < len(rows); r += rowsPerTable {
		tables = append(tables, rowTable(rows, r, (page-1)*columnsPerPage, marked))
	}
	return md.H1("The sketch's rows") + complaints + md.Paragraph(intro) +
		pager("rows", page, count) + md.Columns(tables, false) + "\n" + pager("rows", page, count)
}

// rowTable shows a page of the rows from firstRow on.
func rowTable(rows [][]int64, firstRow, firstColumn int, marked cell) string {
	table := mdtable.Table{Headers: []string{"Column"}}
	for r := firstRow; r < firstRow+rowsPerTable; r++ {
		table.Headers = append(table.Headers, "Row "+strconv.Itoa(r))
	}
	for column := firstColumn; column < firstColumn+columnsPerPage; column++ {
		line := []string{strconv.Itoa(column)}
		for r := firstRow; r < firstRow+rowsPerTable; r++ {
			counter := ui.Commas(int(rows[r][column]))
			if r == marked.row && column == marked.column {
				line[0], counter = md.Bold(line[0]), md.Bold(counter)+" ←"
			}
			line = append(line, counter)
		}
		table.Rows = append(table.Rows, line)
	}
	return table.String()
}

// cellSummary says what a cell holds, and which known keys raised it.
func (s *Stream) cellSummary(c cell) string {
	for _, key := range s.knownKeys(s.ranking()) {
		if s.Counts.Index(key, c.row) == c.column {
			c.keys = append(c.keys, key)
		}
	}
	text := md.Bold(place(c)+" holds "+ui.Commas(int(c.counter))+".") + " An arrow marks it below."
	if c.keys == nil {
		return text
	}
	return text + " Of the recent and trending keys, it counts " + keyLinks(c.keys, 24) + "."
}
