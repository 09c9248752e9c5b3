package keyfile

import (
	"math/big"
	"strings"

	"gnosketch/internal/terminal"
)

// Summary says how many keys were read and shows the first few, so that a
// person can see a file that was read the wrong way.
type Summary struct {
	Keys, Addresses int64
	total           big.Int // of the counts, which can pass 2^63
	first           []string
}

// Add takes in the next arrival.
func (s *Summary) Add(a Arrival) {
	const shown = 3
	s.Keys++
	s.total.Add(&s.total, big.NewInt(a.Count))
	if isAddress(a.Key) {
		s.Addresses++
	}
	if s.Keys <= shown {
		s.first = append(s.first, Quote(a.Key))
	}
	if s.Keys == shown+1 {
		s.first = append(s.first, "…")
	}
}

func (s *Summary) String() string {
	text := terminal.English.Sprintf("%d (%s)", s.Keys, strings.Join(s.first, ", "))
	if s.total.Cmp(big.NewInt(s.Keys)) != 0 {
		text += ", whose counts come to " + terminal.Commas(&s.total)
	}
	return text
}
