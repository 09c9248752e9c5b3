// Package filter is the cold code of the Bloom filters: their sizing, their
// header, and arithmetic on whole pages of bits.
package filter

import (
	"errors"
	"math"
	"strconv"

	"gno.land/p/sketch/internal/pages/v0"
)

const (
	MinFPR    = 1e-12
	MaxBits   = 1 << 24
	MaxHashes = 40 // at MinFPR, in a filter that can be encoded

	FNV1a, SHA256 = 0, 1
)

var (
	ErrBadCapacity = errors.New("bloom: capacity must be at least 1, and at this rate must fit in 16777216 bits (1,700,000 keys at 1%)")
	ErrBadFPR      = errors.New("bloom: the false-positive rate must be from 1e-12 to below 1")
	ErrBadHash     = errors.New("bloom: Hash must be FNV1a or SHA256")
)

// Shape is all that decides which bits a key sets.
type Shape struct {
	Bits   int
	Hashes int
	Seed   uint64
	Hash   int
	Twin   bool // one of a window's two filters, which share their pages
}

// Layout returns the number of pages, and the filter's bytes in each.
func (s Shape) Layout() (count, size int) {
	if s.Twin {
		count = pages.Count(2 * s.Bits / 8)
	} else {
		count = pages.Count(s.Bits / 8)
	}
	return count, s.Bits / 8 / count
}

// Salt returns what SHA256 puts before a key, and "" for FNV1a.
func (s Shape) Salt() string {
	if s.Hash == FNV1a {
		return ""
	}
	return strconv.FormatUint(s.Seed, 10) + ":"
}

// Size returns a small shape whose expected rate with capacity keys is at most
// fpr, or for a twin at most half of it.
func Size(capacity int, fpr float64, seed uint64, hash int, twin bool) (Shape, error) {
	if capacity < 1 {
		return Shape{}, ErrBadCapacity
	}
	if !(fpr >= MinFPR && fpr < 1) { // NaN fails too
		return Shape{}, ErrBadFPR
	}
	if hash != FNV1a && hash != SHA256 {
		return Shape{}, ErrBadHash
	}
	if twin {
		fpr /= 2
	}
	keys, goal := float64(capacity), math.Log(fpr)
	hashes := math.Max(1, math.Round(-goal/math.Ln2))

	// Start from the textbook's size, which is too small, and grow by the
	// share that should close the gap.
	bytes := -hashes * keys / math.Log1p(-math.Exp(goal/hashes)) / 8
	for bytes <= MaxBits/8 {
		shape := wholePages(Shape{Bits: 8 * int(math.Ceil(bytes)), Hashes: int(hashes), Seed: seed, Hash: hash, Twin: twin})
		excess := logRate(shape, keys) - goal
		if excess <= 0 && shape.Bits <= MaxBits {
			return shape, nil
		}
		bytes = float64(shape.Bits / 8)
		bytes += math.Max(1, bytes*excess/hashes)
	}
	return Shape{}, ErrBadCapacity
}

// wholePages grows a shape until it divides into equal pages.
func wholePages(shape Shape) Shape {
	for {
		count, size := shape.Layout()
		if 8*count*size == shape.Bits {
			return shape
		}
		shape.Bits = 8 * count * (size + 1)
	}
}

// logRate returns the logarithm of an upper bound on the expected
// false-positive rate. It counts two things that the textbook leaves out: a
// key's probes can coincide, and some pages get more than their share of keys.
func logRate(shape Shape, keys float64) float64 {
	count, size := shape.Layout()
	bits, hashes, load := float64(8*size), float64(shape.Hashes), keys/float64(count)
	perKey := hashes * math.Log1p(-1/bits)
	fill := -math.Expm1(float64(load * perKey))

	// Probe i hits a set bit, or one of the i bits already probed.
	rate := 1.0
	for i := 0.0; i < hashes; i++ {
		rate *= fill + float64((1-fill)*math.Min(1, i/bits))
	}
	if count == 1 {
		return math.Log(rate)
	}

	// The rate's logarithm is concave in the load, so it lies under its tangent,
	// whose mean over a Poisson load has a closed form.
	slope := -hashes * perKey * (1 - fill) / fill
	return math.Log(rate) + float64(load*(math.Expm1(slope)-slope))
}

// Count estimates how many distinct keys would set that many bits.
func Count(bits, hashes, set int) int64 {
	if set == 0 {
		return 0
	}
	if set == bits {
		return math.MaxInt64
	}
	keys := -float64(bits) / float64(hashes) * math.Log1p(-float64(set)/float64(bits))
	if keys < 1 {
		return 1
	}
	return int64(float64(keys) + 0.5) // far cheaper than loading math.Round
}
