// Package fit runs a user's keys through several sizes of each structure, and
// reports the errors beside the deposits.
package fit

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"gnosketch/internal/generated/deposit"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/terminal"
)

// Report is what the keys did to each structure.
type Report struct {
	Keys     int64 // the sum of their counts
	Distinct int
	KeyLen   int // the mean over the distinct keys, in bytes
	Sections []Section
}

// Section is the trials of one structure, smallest first.
type Section struct {
	Package, Variable string
	Question, Legend  string
	Goal              string // what a size must do to be chosen
	Columns           []string
	Trials            []Trial
	SetBytes          int // of a keyset, where that answers the question
}

// Trial is the outcome for one size.
type Trial struct {
	Arguments string // of MustNew
	Bytes     int
	Results   []string // by column
	MeetsGoal bool
}

// Run tries the stream on every structure. A top-k table has that half-life.
func Run(stream *keyfile.Stream, halfLife int64) (Report, error) {
	report := Report{Distinct: len(stream.Counts)}
	total, longest := 0, 0
	for key, count := range stream.Counts {
		report.Keys += count
		total, longest = total+len(key), max(longest, len(key))
	}
	report.KeyLen = (total + report.Distinct/2) / report.Distinct
	tables, err := report.tryTables(stream, halfLife, longest)
	report.Sections = []Section{trySketches(stream.Counts), tryFilters(stream.Counts), tables, tryDistinct(stream.Counts)}
	return report, err
}

// choice returns the index of the smallest size that meets the goal, or -1.
func (s Section) choice() int {
	return slices.IndexFunc(s.Trials, func(t Trial) bool { return t.MeetsGoal })
}

// Print writes the report for a terminal.
func (r Report) Print(out io.Writer) error {
	table, tree := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0), deposit.Tree(r.Distinct, r.KeyLen)
	terminal.English.Fprintf(table, "Keys: %d (%d distinct). An exact tree of them takes a deposit of %s GNOT.\n", r.Keys, r.Distinct, gnot(tree))

	var constructors, code []string
	offer := func(variable, name, call string) {
		constructors = append(constructors, fmt.Sprintf("var %s = %s.%s", variable, name, call))
		code = append(code, name+" "+gnot(deposit.Code(name)))
	}
	for _, s := range r.Sections {
		fmt.Fprintf(table, "\n%s: %s\n%s\n", s.Package, s.Question, s.Legend)
		if len(s.Trials) == 0 {
			continue
		}
		fmt.Fprintf(table, "\n  size\tGNOT\t%s\n", strings.Join(s.Columns, "\t"))
		for i, trial := range s.Trials {
			mark := " "
			if i == s.choice() {
				mark = "*"
			}
			fmt.Fprintf(table, "%s MustNew(%s)\t%s\t%s\n", mark, trial.Arguments, gnot(trial.Bytes), strings.Join(trial.Results, "\t"))
		}
		if s.SetBytes > 0 {
			fmt.Fprintf(table, "  keyset.New()\t%s\tno error\n", gnot(s.SetBytes))
		}
		fmt.Fprintf(table, "  an exact tree\t%s\tno error\n\n", gnot(tree))
		if s.choice() < 0 {
			fmt.Fprintf(table, "There is no size here %s.\n", s.Goal)
			continue
		}
		chosen := s.Trials[s.choice()]
		fmt.Fprintf(table, "* is the smallest %s.\n", s.Goal)
		if tree <= chosen.Bytes {
			fmt.Fprintln(table, "An exact tree costs less than that, unless users can add keys to it.")
		}
		offer(s.Variable, s.Package, "MustNew("+chosen.Arguments+")")
		if s.SetBytes > 0 {
			fmt.Fprintln(table, "A keyset needs no size and can forget a key. Whoever adds a key pays its deposit.")
			offer("members", "keyset", "New()")
		}
	}

	fmt.Fprintf(table, "\nA package's code takes a deposit too, once. Under your address, in GNOT:\n%s.\n", strings.Join(code, ", "))
	fmt.Fprintf(table, "\nThese sizes leave no room for more keys. Only a keyset grows, and only a decaytopk\ncan be resized. Paste what you need:\n\n%s\n", strings.Join(constructors, "\n"))
	return table.Flush()
}

func gnot(bytes int) string {
	return terminal.English.Sprintf("%.2f", float64(bytes)/deposit.BytesPerGNOT)
}
