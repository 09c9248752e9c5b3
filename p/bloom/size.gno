package bloom

import "gno.land/p/sketch/internal/filter/v0"

// Bits returns the size of the filter in bits.
func (f *Filter) Bits() int { return 8 * f.size * f.pageCount }

// Hashes returns the number of bits that a key chooses.
func (f *Filter) Hashes() int { return f.hashes }

// Hashing returns the Hash and the Seed of the filter's Config.
func (f *Filter) Hashing() (hash int, seed uint64) {
	if f.salt != "" {
		return SHA256, f.seed
	}
	return FNV1a, f.seed
}

// Count estimates the number of distinct keys from the share of bits that are
// set. It is MaxInt64 once all are.
func (f *Filter) Count() int64 {
	return filter.Count(f.Bits(), f.hashes, f.set)
}

// FalsePositiveRate estimates the chance that the filter, as it is now, contains
// a key that was never added. It takes the set bits to be spread evenly, so it is
// blind to keys chosen to fill one page, and up to twice too low near MinFPR.
func (f *Filter) FalsePositiveRate() float64 {
	if f.set == 0 {
		return 0
	}
	rate, fill := 1.0, float64(f.set)/float64(f.Bits())
	for i := 0; i < f.hashes; i++ { // far cheaper than loading math.Pow
		rate *= fill
	}
	return rate
}
