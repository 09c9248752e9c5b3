package script

import (
	"math"
	"strconv"

	"gnosketch/go/bloom"
	"gnosketch/go/bloom/monoid"
	seenwindow "gnosketch/go/bloom/window"
	"gnosketch/go/countminsketch"
)

// Shapes returns a line for each structure that the pairs of a size and a rate
// give. The rates come as text, so that both sides read the same bits.
func Shapes(pairs ...string) string {
	s := &Script{}
	for i := 0; i < len(pairs); i += 2 {
		capacity, err := strconv.Atoi(pairs[i])
		check(err)
		rate, err := strconv.ParseFloat(pairs[i+1], 64)
		check(err)
		asked := pairs[i] + " " + pairs[i+1]

		// A Single's header holds the shape, and no filter is allocated.
		if m, err := monoid.NewWithCapacity(capacity, rate); err != nil {
			s.note("filter "+asked, err)
		} else {
			bits, hashes, err := bloom.DecodeShape(m.Single(""))
			s.note("filter "+asked, bits, hashes, err)
		}

		// A window does not tell its shape, but after one key its rate is (hashes/bits)^hashes.
		if window, err := seenwindow.New(capacity, rate, 1); err != nil {
			s.note("window "+asked, err)
		} else {
			window.Add("", 0)
			s.note("window "+asked, window.FalsePositiveRate(0))
		}

		width, depth, err := countminsketch.Size(math.E/float64(capacity), rate)
		s.note("sketch "+asked, width, depth, err)
	}
	return s.lines
}
