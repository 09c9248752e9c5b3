package kinds

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Rows are the same facts about several keys.
type Rows []Facts

// Row returns an answer with its key. That comes last, where its length disturbs no column.
func Row(key string, answer Facts) Facts { return append(answer, Fact{"key", key}) }

// Print writes the rows under a header.
func (rows Rows) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, row := range rows {
		var names, values []string
		for _, fact := range row {
			names, values = append(names, fact.Name), append(values, fact.text())
		}
		if i == 0 {
			fmt.Fprintln(table, strings.Join(names, "\t"))
		}
		fmt.Fprintln(table, strings.Join(values, "\t"))
	}
	return table.Flush()
}
