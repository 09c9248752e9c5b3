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

// renderRows shows a page of columns from every row.
func (s *Stream) renderRows(q ui.Query) string {
	if q.Typed("column") != "" {
		return s.renderCell(q)
	}
	rows, count := countersOf(s.Counts), s.Counts.Width()/columnsPerPage
	page, complaint := ui.WholeNumber("the page", q.Line("page", "1"), 1, count)
	intro := "Every arrival adds 1 to one counter in each row, so each row sums to " + ui.Commas(int(s.Counts.Total())) + "."
	if s.Counts.Total() == 0 {
		intro = "Every counter is 0, because no key has arrived. " + invitation()
	}
	var tables []string
	for r := 0; r < len(rows); r += rowsPerTable {
		tables = append(tables, rowTable(rows[r:r+rowsPerTable], r, (page-1)*columnsPerPage, columnsPerPage).String())
	}
	return md.H1("The sketch's rows") + complaint + md.Paragraph(intro) +
		pager("rows", page, count) + md.Columns(tables, false) + "\n" + pager("rows", page, count)
}

// renderCell shows one counter among few enough others for a phone's first screen.
func (s *Stream) renderCell(q ui.Query) string {
	const shown = 4 // columns, which divide a row
	row, badRow := ui.WholeNumber("the row", q.Line("row", "0"), 0, s.Counts.Depth()-1)
	column, badColumn := ui.WholeNumber("the column", q.Line("column", "0"), 0, s.Counts.Width()-1)
	if badRow+badColumn != "" {
		return md.H1("No such counter") + badRow + badColumn
	}
	counters := s.Counts.Row(row)
	table := rowTable([][]int64{counters}, row, column-column%shown, shown)
	marked := table.Rows[column%shown]
	marked[0], marked[1] = md.Bold(marked[0]), md.Bold(marked[1])+" ←"

	var keys []string
	for _, key := range s.knownKeys(s.leaders()) {
		if s.Counts.Index(key, row) == column {
			keys = append(keys, key)
		}
	}
	text := "No recent or trending key adds to it."
	if keys != nil {
		text = "Of the recent and trending keys, it counts " + keyLinks(keys, 24) + "."
	}
	return md.H1(place(cell{row: row, column: column})) + table.String() + "\n" + md.Paragraph(text) +
		md.Paragraph(ui.PageLink("All rows around this column", "rows?page="+strconv.Itoa(1+column/columnsPerPage)))
}

// rowTable shows some columns of rows, the first of which is number firstRow.
func rowTable(rows [][]int64, firstRow, firstColumn, columns int) *mdtable.Table {
	table := &mdtable.Table{Headers: []string{"Column"}}
	for r := range rows {
		table.Headers = append(table.Headers, "Row "+strconv.Itoa(firstRow+r))
	}
	for column := firstColumn; column < firstColumn+columns; column++ {
		line := []string{strconv.Itoa(column)}
		for _, row := range rows {
			line = append(line, ui.Commas(int(row[column])))
		}
		table.Rows = append(table.Rows, line)
	}
	return table
}
