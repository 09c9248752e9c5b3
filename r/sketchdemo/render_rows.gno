package sketchdemo

import (
	"strconv"

	"gno.land/p/moul/md/v0"
)

func renderRows(query map[string][]string) string {
	const perPage = 32
	count := counts.Width() / perPage
	page, complaint := wholeNumber("page", field(query, "page", "1"), 1, count)

	rows, headers := countersOf(counts), []string{"Col"}
	for r := range rows {
		headers = append(headers, "Row "+strconv.Itoa(r))
	}
	lines := make([][]string, perPage)
	for i := range lines {
		column := (page-1)*perPage + i
		lines[i] = []string{strconv.Itoa(column)}
		for _, row := range rows {
			lines[i] = append(lines[i], commas(int(row[column])))
		}
	}
	return md.H1("The sketch's rows") + complaint +
		md.Paragraph("Every arrival adds 1 to each row, so each row sums to "+commas(int(counts.Total()))+".") +
		table(headers, lines) + pager("rows", page, count)
}
