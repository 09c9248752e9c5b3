package hyperloglog

// Add and Count are whole in this file: a transaction pays to load each further
// file, function or package that it uses.

import (
	"crypto/sha256"

	"gno.land/p/sketch/internal/pages/v0"
)

const (
	// maxRank keeps the sum and every Count within an int64. It takes about 10^14
	// keys to fill even the smallest sketch.
	maxRank = 44

	// zeroTerm is what a register at 0 adds to the sum. Each rank halves it.
	zeroTerm int64 = 1 << maxRank
)

// Add records key. Adding it again changes nothing.
func (s *Sketch) Add(key string) {
	if s.size == 0 {
		panic("hyperloglog: make a Sketch with New")
	}
	input := []byte(key)
	if len(key) > 64 { // bounds the gas, which grows with each byte below
		digest := sha256.Sum256(input)
		input = digest[:]
	}
	hash := 0xcbf29ce484222325 ^ s.seed
	for _, b := range input {
		hash ^= uint64(b)
		hash *= 0x100000001b3
	}
	hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
	hash = (hash ^ hash>>27) * 0x94d049bb133111eb
	hash ^= hash >> 31

	register, rank := int(hash>>uint(64-s.precision)), byte(1)
	for rest := hash << uint(s.precision); rest>>63 == 0 && rank < maxRank; rest <<= 1 {
		rank++
	}

	p, at := register/s.size, register%s.size
	var page []byte
	var node any
	switch p % 4 {
	case 0:
		node = s.root0
	case 1:
		node = s.root1
	case 2:
		node = s.root2
	case 3:
		node = s.root3
	}
	switch root := node.(type) {
	case []byte:
		page = root
	case [][]byte: // 64 pages at most, which need no shelves
		page = root[p/4]
	}
	if s.flags[p] == pages.Blank {
		copy(page, string(make([]byte, s.size)))
		s.flags = s.flags[:p] + pages.Live + s.flags[p+1:]
	}

	if old := page[at]; rank > old {
		page[at] = rank
		s.sum += zeroTerm>>rank - zeroTerm>>old
		if old == 0 {
			s.zeros--
		}
	}
}

// Count estimates how many distinct keys were added. It loads no page.
//
// The estimator is Ertl's ("New cardinality estimation algorithms for HyperLogLog
// sketches", 2017), one formula for all counts. Its term for full registers is
// left out, since no real stream fills one, and so a sum replaces its histogram.
// The conversions of products stop Go from fusing them with the sums, which would
// round otherwise than the VM does.
func (s *Sketch) Count() int64 {
	if s.size == 0 || s.zeros == 1<<uint(s.precision) {
		return 0
	}
	m := float64(int(1) << uint(s.precision))
	empty := float64(s.zeros) / m

	// The registers at 0 weigh m * (x + x^2 + 2x^4 + 4x^8 + ...), where x is their share.
	sigma := empty
	for power, weight, last := empty, 1.0, -1.0; sigma != last; weight *= 2 {
		power *= power
		last, sigma = sigma, sigma+float64(power*weight)
	}
	rest := float64(s.sum-int64(s.zeros)*zeroTerm) / float64(zeroTerm)
	estimate := 0.7213475204444817 * m * m / (float64(m*sigma) + float64(rest)) // 1/(2 ln 2)

	// That is too high by 0.5/m of itself for few keys, and by 1.08/m for many.
	bias := (1.08 - float64(0.58*empty)) / m
	return int64(estimate/(1+bias) + 0.5)
}
