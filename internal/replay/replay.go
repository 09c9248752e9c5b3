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
)

const (
	// Realm is the demo's path on a local node.
	Realm = "gno.land/r/sketch/sketchdemo"

	// MaxBatch is the most keys that the demo takes in one call.
	MaxBatch = 100
)

// Run sends the stream to a node that has the demo, and asks for the estimates of the
// top most frequent keys. It draws a progress bar if standard error is a terminal.
func Run(ctx context.Context, node *chain.Node, stream *keyfile.Stream, top uint) (Report, error) {
	report, err := send(ctx, node, stream)
	if err != nil {
		return Report{}, err
	}
	for _, key := range mostFrequent(stream.Counts, top) {
		estimate, err := Estimate(node.Client, key)
		if err != nil {
			return Report{}, err
		}
		report.Top = append(report.Top, Count{Key: key, Exact: stream.Counts[key], Estimate: estimate})
	}
	report.Bytes, err = node.Storage(Realm)
	if err != nil {
		return Report{}, err
	}
	return report, nil
}

// Estimate returns the demo's estimate for key.
func Estimate(client *chain.Client, key string) (int64, error) {
	return client.EvalInt(Realm, "Estimate("+strconv.Quote(key)+")")
}

// send adds the stream's keys to the demo, and reports what that cost.
func send(ctx context.Context, node *chain.Node, stream *keyfile.Stream) (Report, error) {
	progress := progressOutput()
	bar := progressbar.NewOptions(stream.Len,
		progressbar.OptionSetWriter(progress),
		progressbar.OptionSetDescription("Sending keys"),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(24),
		progressbar.OptionThrottle(500*time.Millisecond),
	)
	defer fmt.Fprintln(progress)

	report := Report{Keys: stream.Len, Distinct: len(stream.Counts)}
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
	return report, err
}

func progressOutput() io.Writer {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return os.Stderr
	}
	return io.Discard
}

func mostFrequent(counts map[string]int64, top uint) []string {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	return keys[:min(top, uint(len(keys)))]
}
