package bloom

import "gno.land/p/sketch/internal/filter/v0"

// Count estimates the number of distinct keys from the share of bits that are
// set. It is MaxInt64 once all are.
func (f *Filter) Count() int64 {
	return filter.Count(8*f.size*f.count, f.hashes, f.set)
}

// FalsePositiveRate returns the chance that the filter, as it is now, contains
// a key that was never added.
func (f *Filter) FalsePositiveRate() float64 {
	if f.set == 0 {
		return 0
	}
	rate, fill := 1.0, float64(f.set)/float64(8*f.size*f.count)
	for i := 0; i < f.hashes; i++ { // far cheaper than loading math.Pow
		rate *= fill
	}
	return rate
}
