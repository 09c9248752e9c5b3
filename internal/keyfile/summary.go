package keyfile

import (
	"strings"

	"gnosketch/internal/terminal"
)

// Summary says how many keys were read and shows the first few, so that a
// person can see a file that was read the wrong way.
type Summary struct {
	Keys  uint64
	total uint64 // which stops at tooMany
	first []string
}

const tooMany = 1 << 63

// Add takes in the next arrival.
func (s *Summary) Add(a Arrival) {
	s.Keys, s.total = s.Keys+1, min(s.total+uint64(a.Count), tooMany)
	if s.Keys <= 3 {
		s.first = append(s.first, Quote(a.Key))
	} else if s.Keys == 4 {
		s.first = append(s.first, "…")
	}
}

func (s Summary) String() string {
	text := terminal.English.Sprintf("%d (%s)", s.Keys, strings.Join(s.first, ", "))
	if s.total != s.Keys && s.total < tooMany {
		text += terminal.English.Sprintf(", whose counts come to %d", s.total)
	}
	return text
}
