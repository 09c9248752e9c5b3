package keyfile

import (
	"fmt"
	"math/big"
	"strings"
)

// note is something that was done to some lines, and is said once.
type note struct {
	what         string
	first, lines int
	sum          *big.Rat // of the amounts that were left out; nil if there were none to read
}

// noteAt counts a line in the note that says what.
func (s *scanner) noteAt(line int, what string) *note {
	for _, n := range s.notes {
		if n.what == what {
			n.lines++
			return n
		}
	}
	n := &note{what: what, first: line, lines: 1}
	s.notes = append(s.notes, n)
	return n
}

func (n *note) add(amount *big.Rat) {
	if n.sum == nil {
		n.sum = new(big.Rat)
	}
	n.sum.Add(n.sum, amount)
}

func (n *note) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s (such lines in all: %d", n.what, n.lines)
	if n.sum != nil {
		digits, _ := n.sum.FloatPrec() // a sum of decimals is one too
		fmt.Fprintf(&text, "; what was left out comes to %s", n.sum.FloatString(digits))
	}
	return text.String() + ")"
}
