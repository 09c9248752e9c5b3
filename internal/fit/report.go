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
	Exact             Exact // where one answers the question too
}

// Exact is a structure that needs no size.
type Exact struct {
	Package, Variable string
	Bytes             int
}

// Trial is the outcome for one size.
type Trial struct {
	Arguments string // of MustNew
	Bytes     int
	Slices    int      // the bytes of a plain top-k table of that size, which is the rival if there is one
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
	table, maps := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0), deposit.Map(r.Distinct, r.KeyLen)
	terminal.English.Fprintf(table, "Keys: %d (%d distinct). Built-in maps hold them exactly for a deposit of %s GNOT.\n", r.Keys, r.Distinct, gnot(maps))

	var constructors []string
	offer := func(variable, name, call string, bytes int, rival string, plain int) {
		constructors = append(constructors, fmt.Sprintf("var %s = %s.%s", variable, name, call))
		verdict := name + " is cheaper than " + rival
		if deposit.IsPlainCheaper(plain, name, bytes) {
			verdict = rival + " are cheaper"
		}
		fmt.Fprintf(table, "With its code, %s takes %s GNOT against %s, so %s.\n", name, gnot(bytes+deposit.Code(name)), gnot(plain), verdict)
	}
	for _, s := range r.Sections {
		fmt.Fprintf(table, "\n%s: %s\n%s\n", s.Package, s.Question, s.Legend)
		if len(s.Trials) > 0 {
			s.printTrials(table)
		}
		if s.choice() >= 0 {
			chosen, rival, plain := s.Trials[s.choice()], "maps", maps
			if chosen.Slices > 0 {
				rival, plain = "two plain slices", chosen.Slices
				fmt.Fprintln(table, "Slices of keys and floats give no bounds, find fewer leaders, and overflow after 1,024 half-lives.")
			}
			offer(s.Variable, s.Package, "MustNew("+chosen.Arguments+")", chosen.Bytes, rival, plain)
		}
		if s.Exact.Bytes > 0 {
			offer(s.Exact.Variable, s.Exact.Package, "New()", s.Exact.Bytes, "maps", maps)
		}
	}

	fmt.Fprintf(table, closing, gnot(deposit.RealmCode), strings.Join(constructors, "\n"))
	return table.Flush()
}

const closing = `
You pay for a package's code once, and not at all if it is on your chain already. A realm's
own code adds about %s GNOT. Maps, keyset and keycount have no ceiling: they grow at the
expense of whoever adds a key. To list keys in order or by pages, use gno's bptree.

The sizes leave no room for more keys, and only decaytopk can be resized. Paste what you need:

%s
`

func (s Section) printTrials(table io.Writer) {
	fmt.Fprintf(table, "\n  size\tGNOT\t%s\n", strings.Join(s.Columns, "\t"))
	outcome := "There is no size here"
	for i, trial := range s.Trials {
		mark := " "
		if i == s.choice() {
			mark, outcome = "*", "* is the smallest"
		}
		fmt.Fprintf(table, "%s MustNew(%s)\t%s\t%s\n", mark, trial.Arguments, gnot(trial.Bytes), strings.Join(trial.Results, "\t"))
	}
	if s.Exact.Bytes > 0 {
		fmt.Fprintf(table, "  %s.New()\t%s\tno error\n", s.Exact.Package, gnot(s.Exact.Bytes))
	}
	fmt.Fprintf(table, "\n%s %s.\n", outcome, s.Goal)
}

func gnot(bytes int) string {
	return terminal.English.Sprintf("%.2f", float64(bytes)/deposit.BytesPerGNOT)
}
