package live

import (
	"bytes"
	"cmp"
	"slices"

	"gnosketch/go/bloom"
	"gnosketch/internal/chain"
)

// What one transaction may take.
const (
	// A node reads 1,000,000 bytes of a request, and a piece is base64 twice there.
	transactionBytes = 555_000

	// A fuller block raises the chain's gas price, for the next piece too.
	transactionGas = chain.BlockGas * 7 / 10
)

// size is that of a transaction, or the most that one may have.
type size struct{ bytes, gas int }

// What a piece adds to a transaction. The gas only guides the cut: a simulation sets the fee.
const (
	callBytes = 400 // with a long path
	callGas   = 4_000_000

	gasPerNewByte, gasPerOldByte = 1500, 1300
)

// piece is one that the chain lacks.
type piece struct {
	index     int
	old, data []byte
}

// cut is a way to send what the chain lacks: pieces of n, grouped into transactions.
type cut struct {
	n            int
	transactions [][]piece
	gas          int  // in all
	peak         size // the most of each in one transaction
}

// bestCut returns the cut with the fewest transactions, and among those the
// least gas. A few large pieces suit a new list, and single pages a small change.
func bestCut(old, next *bloom.Filter, limit size) cut {
	var cuts []cut
	for _, n := range []int{1, 2, 3, 4, 5, 6, 8, 16, 32, 64, 128, 256, maxPieces} {
		if c, fits := cutInto(n, old, next, limit); fits || n == maxPieces {
			cuts = append(cuts, c)
		}
	}
	return slices.MinFunc(cuts, func(a, b cut) int {
		return cmp.Or(cmp.Compare(len(a.transactions), len(b.transactions)), cmp.Compare(a.gas, b.gas))
	})
}

// cutInto also reports whether every piece fits in a transaction, and what it
// replaces in a query.
func cutInto(n int, old, next *bloom.Filter, limit size) (c cut, fits bool) {
	c.n, fits = n, true
	var used size
	for i := range n {
		p := piece{index: i}
		p.old, _ = old.EncodePiece(i, n) // i is under n
		if p.data, _ = next.EncodePiece(i, n); bytes.Equal(p.old, p.data) {
			continue
		}
		adds := size{callBytes + len(p.data), callGas + gasPerNewByte*len(p.data) + gasPerOldByte*len(p.old)}
		if c.transactions == nil || used.bytes+adds.bytes > limit.bytes || used.gas+adds.gas > limit.gas {
			c.transactions, used = append(c.transactions, nil), size{}
		}
		last := &c.transactions[len(c.transactions)-1]
		*last, used, c.gas = append(*last, p), size{used.bytes + adds.bytes, used.gas + adds.gas}, c.gas+adds.gas
		c.peak = size{max(c.peak.bytes, used.bytes), max(c.peak.gas, used.gas)}
		fits = fits && used.bytes <= limit.bytes && used.gas <= limit.gas && len(p.old) <= answerBytes
	}
	return c, fits
}

// awaited returns a 1 for each piece that is to be sent, and a 0 for each other.
func (c cut) awaited() string {
	flags := bytes.Repeat([]byte("0"), c.n)
	for _, p := range slices.Concat(c.transactions...) {
		flags[p.index] = '1'
	}
	return string(flags)
}
