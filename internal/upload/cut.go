package upload

import (
	"bytes"
	"math/bits"
	"slices"

	"gnosketch/internal/chain"
	"gnosketch/internal/kinds"
	"gnosketch/internal/realm"
)

// size is that of a transaction: the bytes that it sends and replaces, and its gas.
type size struct{ sent, replaced, gas int }

// fullSize is the most that a transaction may have.
var fullSize = size{
	sent:     MaxWholeBytes + callBytes,
	replaced: realm.AnswerBytes,       // since one query must show it
	gas:      chain.BlockGas * 7 / 10, // a fuller block raises the chain's gas price, for the next piece too
}

// MaxWholeBytes is the longest encoding that one transaction carries. A node reads
// 1,000,000 bytes of a request, in which that is base64 twice.
const MaxWholeBytes = 554_600

func (s size) plus(t size) size { return size{s.sent + t.sent, s.replaced + t.replaced, s.gas + t.gas} }

func (s size) atLeast(t size) size {
	return size{max(s.sent, t.sent), max(s.replaced, t.replaced), max(s.gas, t.gas)}
}

func (s size) within(t size) bool {
	return s.sent <= t.sent && s.replaced <= t.replaced && s.gas <= t.gas
}

// Here gas only guides the cut: a simulation sets the fee.
const (
	callBytes, callGas = 400, 4_000_000 // with a long path

	waitGas    = 50_000_000 // what it is worth to need one transaction less
	smallPiece = 4096       // bytes, under which a finer cut saves nothing
)

// Piece is one that the chain lacks, or a whole encoding.
type Piece struct {
	realm.Part
	Old, Data []byte
}

// Step is the pieces of one transaction.
type Step []Piece

// IsWhole reports whether the step is one whole encoding.
func (s Step) IsWhole() bool { return len(s) == 1 && s[0].N == 0 }

// Cut is a way to send what the chain lacks.
type Cut struct {
	Steps []Step

	n     int  // of every piece, but for those of a crowded range
	cost  int  // in gas
	peak  size // the most of each in one step
	limit size // that it was cut for
}

// bestCut returns the cheapest cut within limit, or else the finest. A few large
// pieces suit a new list, and many small ones a small change.
func bestCut(old, next kinds.Structure, limit size) Cut {
	c := cutter{next.Kind.Pieces, old.Content, next.Content, limit}
	n := c.Finest
	if !c.AreUniform {
		n = 1 << bits.Len(uint(max(len(old.Data), len(next.Data))/smallPiece))
	}
	best := c.into(n)
	for n /= 2; n > 0; n /= 2 {
		coarser := c.into(n)
		if coarser.peak.within(limit) && coarser.cost <= best.cost {
			best = coarser
		}
	}
	return best
}

type cutter struct {
	*kinds.Pieces
	old, next kinds.Content
	limit     size
}

// into packs those of n pieces that differ into as few steps as it can, in order.
func (c cutter) into(n int) Cut {
	cut := Cut{n: n, limit: c.limit}
	var used size // by the last step
	for i := range n {
		for _, p := range c.lacking(i, n) {
			needed := c.sizeOf(p)
			if cut.Steps == nil || !used.plus(needed).within(c.limit) {
				cut.Steps = append(cut.Steps, nil)
				cut.cost += waitGas
				used = size{}
			}
			last := len(cut.Steps) - 1
			cut.Steps[last] = append(cut.Steps[last], p)
			cut.cost += needed.gas
			used = used.plus(needed)
			cut.peak = cut.peak.atLeast(used)
		}
	}
	return cut
}

// lacking returns piece i of n if it differs, in parts if it is too large.
func (c cutter) lacking(i, n int) []Piece {
	p := Piece{Part: realm.Part{I: i, N: n}}
	p.Old, _ = c.old.EncodePiece(i, n) // i is under n
	p.Data, _ = c.next.EncodePiece(i, n)
	if bytes.Equal(p.Old, p.Data) {
		return nil
	}
	canHalve := !c.AreUniform && n <= c.Finest/2 && len(p.Old)+len(p.Data) >= smallPiece
	if c.sizeOf(p).within(c.limit) || !canHalve {
		return []Piece{p}
	}
	return slices.Concat(c.lacking(2*i, 2*n), c.lacking(2*i+1, 2*n))
}

func (c cutter) sizeOf(p Piece) size {
	return size{
		sent:     callBytes + len(p.Data),
		replaced: callBytes + len(p.Old),
		gas:      callGas + c.GasPerSent*len(p.Data) + c.GasPerReplaced*len(p.Old),
	}
}

// Awaited is for uniform pieces. It has a 1 for each that is to be sent, and a 0 for each other.
func (c Cut) Awaited() string {
	flags := bytes.Repeat([]byte("0"), c.n)
	for _, step := range c.Steps {
		for _, p := range step {
			flags[p.I] = '1'
		}
	}
	return string(flags)
}
