package replay

import (
	"fmt"
	"io"

	"gnosketch/internal/terminal"
)

// Report is the outcome of a replay.
type Report struct {
	Keys, Distinct, Transactions int
	Gas                          int64
	Bytes, Growth                int64 // the realm's storage, and how much of it the keys added
	Top                          []Count
}

// Count is one key's exact count and the chain's estimate.
type Count struct {
	Key             string
	Exact, Estimate int64
}

// Check returns an error if an estimate breaks the sketch's promise.
func (r Report) Check() error {
	for _, count := range r.Top {
		if count.Estimate < count.Exact {
			return fmt.Errorf("the estimate for %q is %d, under its true count of %d", count.Key, count.Estimate, count.Exact)
		}
	}
	return nil
}

// Print writes the report for a terminal.
func (r Report) Print(out io.Writer) {
	p := terminal.English
	p.Fprintf(out, "%10s %10s %8s  %s\n", "exact", "estimate", "over", "key")
	for _, count := range r.Top {
		over := count.Estimate - count.Exact
		p.Fprintf(out, "%10d %10d %8d  %s\n", count.Exact, count.Estimate, over, terminal.Visible(count.Key))
	}
	p.Fprintln(out)
	p.Fprintf(out, "Keys:          %d (%d distinct)\n", r.Keys, r.Distinct)
	p.Fprintf(out, "Transactions:  %d\n", r.Transactions)
	p.Fprintf(out, "Gas per key:   %d, for all of the demo's structures together\n", r.Gas/int64(r.Keys))
	p.Fprintf(out, "Bytes stored:  %d with the realm's code; the keys added %d\n", r.Bytes, r.Growth)
}
