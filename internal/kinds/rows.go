package kinds

import (
	"bytes"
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
			names = append(names, fact.Name)
			values = append(values, fact.text())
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

// flush writes the batch. In JSON, end follows its last row.
func (w *RowWriter) flush(end string) {
	if w.err == nil && w.JSON {
		w.err = w.writeJSON(end)
	} else if w.err == nil {
		w.err = w.writeTable()
	}
	w.batch = w.batch[:0]
	w.started = true
}

func (w *RowWriter) writeJSON(end string) error {
	list, err := json.Marshal(w.batch)
	if err != nil {
		return err
	}
	list = bytes.TrimSuffix(list, []byte("]"))
	if w.started {
		list = bytes.TrimPrefix(list, []byte("["))
	}
	_, err = w.Out.Write(append(list, end...))
	return err
}

func (w *RowWriter) writeTable() error {
	var text bytes.Buffer
	w.batch.Print(&text) // a buffer cannot fail
	if w.started {
		text.ReadBytes('\n') // the header, which is there only to set the columns' widths
	}
	_, err := text.WriteTo(w.Out)
	return err
}
