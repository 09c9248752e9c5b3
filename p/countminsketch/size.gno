package countminsketch

import (
	"math"
	"math/bits"
)

// Size returns the smallest shape whose estimates are over by more than
// epsilon times Total with probability at most delta.
func Size(epsilon, delta float64) (width, depth int, err error) {
	if !(epsilon > 0 && epsilon < 1 && delta > 0 && delta < 1) { // NaN fails too
		return 0, 0, ErrBadAccuracy
	}
	// Each is the least delta for which ⌈-ln delta⌉ is that depth in the VM: about
	// e^-depth. Go's math.Log differs in its last bit from one processor to another.
	leastDeltas := [MaxDepth]float64{
		0.3678794411714423, 0.13533528323661267, 0.04978706836786394, 0.018315638888734175,
		0.006737946999085464, 0.0024787521766663576, 0.0009118819655545158, 0.0003354626279025116,
		0.00012340980408667945, 4.5399929762484814e-05, 1.6701700790245646e-05, 6.144212353328205e-06,
		2.2603294069810525e-06, 8.315287191035671e-07, 3.059023205018255e-07, 1.1253517471925892e-07,
	}
	columns := math.Ceil(math.E / epsilon)
	for i, least := range leastDeltas {
		if delta >= least && columns <= MaxWidth {
			return int(math.Max(columns, MinWidth)), i + 1, nil
		}
	}
	return 0, 0, ErrBadAccuracy
}

// ErrorBound returns ⌈e·Total/Width⌉. An estimate below a counter's maximum
// is over by more than this with probability at most e^-Depth.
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
