// Package replay sends a stream of keys through the demo realm, and sets the
// chain's answers beside the exact ones.
package replay

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"gnosketch/internal/chain"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/terminal"
)

const (
	// Realm is the demo's path on a local node.
	Realm = "gno.land/r/sketch/sketchdemo"

	// MaxBatch is the most keys that the demo takes in one call.
	MaxBatch = 100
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

// Run sends the stream to a node that has the demo, and asks for the estimates of the
// top most frequent keys. It draws a progress bar if standard error is a terminal.
func Run(ctx context.Context, node *chain.Node, stream *keyfile.Stream, top uint) (Report, error) {
	report := Report{Keys: stream.Len, Distinct: len(stream.Counts)}
	progress := io.Discard
	if term.IsTerminal(int(os.Stderr.Fd())) {
		progress = os.Stderr
	}
	bar := progressbar.NewOptions(stream.Len, progressbar.OptionSetWriter(progress),
		progressbar.OptionSetDescription("Sending keys"), progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(24), progressbar.OptionThrottle(500*time.Millisecond))
	err := stream.Batches(MaxBatch, func(keys []string) error {
		receipt, err := node.Call(ctx, Realm, "AddMany", keys...)
		if err != nil {
			return err
		}
		report.Transactions++
		report.Gas += receipt.Gas
		report.Growth += receipt.Bytes
		return bar.Add(len(keys))
	})
	fmt.Fprintln(progress)
	if err != nil {
		return Report{}, err
	}

	keys := slices.SortedFunc(maps.Keys(stream.Counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(stream.Counts[b], stream.Counts[a]), cmp.Compare(a, b))
	})
	for _, key := range keys[:min(top, uint(len(keys)))] {
		estimate, err := Estimate(node.Client, key)
		if err != nil {
			return Report{}, err
		}
		report.Top = append(report.Top, Count{key, stream.Counts[key], estimate})
	}
	report.Bytes, err = node.Storage(Realm)
	return report, err
}

// Estimate returns the demo's estimate for key.
func Estimate(client *chain.Client, key string) (int64, error) {
	return client.EvalInt(Realm, "Estimate("+strconv.Quote(key)+")")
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
		p.Fprintf(out, "%10d %10d %8d  %s\n", count.Exact, count.Estimate, count.Estimate-count.Exact, terminal.Visible(count.Key))
	}
	p.Fprintf(out, "\nKeys:          %d (%d distinct)\nTransactions:  %d\n", r.Keys, r.Distinct, r.Transactions)
	p.Fprintf(out, "Gas per key:   %d, for all of the demo's structures together\n", r.Gas/int64(r.Keys))
	p.Fprintf(out, "Bytes stored:  %d with the realm's code; the keys added %d\n", r.Bytes, r.Growth)
}
