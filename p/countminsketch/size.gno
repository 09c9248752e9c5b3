package countminsketch

import (
	"math"
	"math/bits"
)

// Size returns the smallest shape whose ErrorBound is epsilon times Total, and for
// which e^-Depth, the chance of an estimate past that bound, is at most delta.
func Size(epsilon, delta float64) (width, depth int, err error) {
	if !(epsilon > 0 && epsilon < 1 && delta > 0 && delta < 1) { // NaN fails too
		return 0, 0, ErrBadAccuracy
	}
	columns, rows := math.Ceil(math.E/epsilon), math.Ceil(-math.Log(delta))
	if columns > MaxWidth || rows > MaxDepth {
		return 0, 0, ErrBadAccuracy
	}
	return int(math.Max(columns, MinWidth)), int(rows), nil
}

// ErrorBound returns ⌈e·Total/Width⌉. With independent rows, an estimate below a
// counter's maximum is over by more than this with probability at most e^-Depth.
// A key's rows share a page here, so for them that is measured and not proved.
func (s *Sketch) ErrorBound() int64 {
	if s.total == 0 {
		return 0
	}
	// In integers, since a float64 cannot hold every total.
	const quarterE, quarterELow = 0xadf85458a2bb4a9a, 0xafdc5620273d3cf1 // e/4 in 128 bits
	high, low := bits.Mul64(uint64(s.total), quarterE)
	rest, _ := bits.Mul64(uint64(s.total), quarterELow)
	low, carry := bits.Add64(low, rest, 0)
	high += carry
	bound, _ := bits.Div64(high>>62, high<<2|low>>62, uint64(s.width))
	return int64(bound) + 1 // e is irrational, so the quotient is never whole
}
