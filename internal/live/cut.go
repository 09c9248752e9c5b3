package live

import (
	"bytes"
	"math/bits"
	"slices"

	"gnosketch/go/bloom"
	"gnosketch/internal/chain"
)

// size is that of a transaction: the bytes that it sends and replaces, and its gas.
type size struct{ sent, replaced, gas int }

// fullSize is the most that a transaction may have. A node reads 1,000,000 bytes of
// a request, where a piece is base64 twice. One query must show what is replaced.
// A fuller block raises the chain's gas price, for the next piece too.
var fullSize = size{555_000, answerBytes, chain.BlockGas * 7 / 10}

func (s size) plus(t size) size { return size{s.sent + t.sent, s.replaced + t.replaced, s.gas + t.gas} }

func (s size) within(t size) bool {
	return s.sent <= t.sent && s.replaced <= t.replaced && s.gas <= t.gas
}

// Here gas only guides the cut: a simulation sets the fee.
const (
	callBytes, callGas = 400, 4_000_000 // with a long path

	waitGas    = 50_000_000 // what it is worth to need one transaction less
	smallPiece = 4096       // bytes, under which a finer cut saves nothing
)

// piece is one that the chain lacks. With an n of 0 it is a whole encoding.
type piece struct {
	i, n      int
	old, data []byte
}

// cut is a way to send what the chain lacks.
type cut struct {
	n     int // of every piece, but for those of a crowded range
	steps []step
	cost  int  // in gas
	peak  size // the most of each in one step
}

// bestCut returns the cheapest cut within limit, or else the finest. A few large
// pieces suit a new list, and many small ones a small change.
func bestCut(old, next content, limit size) cut {
	// A realm may count a filter's pieces as they come, so they all have one n.
	c := cutter{old: old, next: next, limit: limit, gasPerSent: 1500, gasPerReplaced: 1300}
	n := maxFilterPieces
	if _, isFilter := old.(*bloom.Filter); !isFilter {
		c.finest, c.gasPerSent, c.gasPerReplaced = maxExactPieces, 400, 100
		n = 1 << bits.Len(uint(max(len(old.Encode()), len(next.Encode()))/smallPiece))
	}
	best := c.into(n)
	for n /= 2; n > 0; n /= 2 {
		if coarser := c.into(n); coarser.peak.within(limit) && coarser.cost <= best.cost {
			best = coarser
		}
	}
	return best
}

type cutter struct {
	old, next                  content
	limit                      size
	finest                     int // the n up to which a piece that is over limit is halved
	gasPerSent, gasPerReplaced int // a byte
}

func (c cutter) into(n int) cut {
	result, used := cut{n: n}, size{}
	for i := range n {
		for _, p := range c.lacking(i, n) {
			if result.steps == nil || !used.plus(c.sizeOf(p)).within(c.limit) {
				result.steps, used = append(result.steps, step{}), size{}
				result.cost += waitGas
			}
			last := &result.steps[len(result.steps)-1]
			last.pieces, used = append(last.pieces, p), used.plus(c.sizeOf(p))
			result.cost += c.sizeOf(p).gas
			result.peak = size{max(result.peak.sent, used.sent), max(result.peak.replaced, used.replaced), max(result.peak.gas, used.gas)}
		}
	}
	return result
}

// lacking returns piece i of n if it differs, in parts if it is too large.
func (c cutter) lacking(i, n int) []piece {
	p := piece{i: i, n: n}
	p.old, _ = c.old.EncodePiece(i, n) // i is under n
	p.data, _ = c.next.EncodePiece(i, n)
	switch {
	case bytes.Equal(p.old, p.data):
		return nil
	case c.sizeOf(p).within(c.limit) || n > c.finest/2 || len(p.old)+len(p.data) < smallPiece:
		return []piece{p}
	}
	return slices.Concat(c.lacking(2*i, 2*n), c.lacking(2*i+1, 2*n))
}

func (c cutter) sizeOf(p piece) size {
	return size{callBytes + len(p.data), callBytes + len(p.old), callGas + c.gasPerSent*len(p.data) + c.gasPerReplaced*len(p.old)}
}

// awaited returns a 1 for each of a filter's pieces that is to be sent, and a 0 for each other.
func (c cut) awaited() string {
	flags := bytes.Repeat([]byte("0"), c.n)
	for _, step := range c.steps {
		for _, p := range step.pieces {
			flags[p.i] = '1'
		}
	}
	return string(flags)
}
