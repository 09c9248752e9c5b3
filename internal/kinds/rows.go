package kinds

import (
	"bytes"
	"cmp"
	"encoding/json"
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

// RowWriter writes one or more rows as one table or one JSON list, and holds only
// a batch of them in memory.
type RowWriter struct {
	Out  io.Writer
	JSON bool

	batch   Rows
	started bool
	err     error
}

const batchRows = 4096

// Add writes a row. Close reports any failure.
func (w *RowWriter) Add(row Facts) {
	if len(w.batch) == batchRows {
		w.flush(",")
	}
	w.batch = append(w.batch, row)
}

// Close writes the last rows.
func (w *RowWriter) Close() error {
	w.flush("]\n")
	return w.err
}

// flush writes the batch as if it were all, less the opening that an earlier one
// has written. In JSON, end takes the place of its closing bracket.
func (w *RowWriter) flush(end string) {
	var text bytes.Buffer
	opening := byte('\n') // ends the header
	if w.JSON {
		list, err := json.Marshal(w.batch)
		text.Write(bytes.TrimSuffix(list, []byte("]")))
		text.WriteString(end)
		opening, w.err = '[', cmp.Or(w.err, err)
	} else {
		w.batch.Print(&text) // a buffer cannot fail
	}
	if w.started {
		text.ReadBytes(opening)
	}
	if w.err == nil {
		_, w.err = text.WriteTo(w.Out)
	}
	w.batch, w.started = w.batch[:0], true
}
