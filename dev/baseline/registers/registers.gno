// Package registers is the plain HyperLogLog that the benchmarks measure against:
// one array, and a Count that visits every register.
package registers

import "math"

type Sketch struct {
	ranks     []byte
	precision uint
}

func New(precision int) (*Sketch, error) {
	return &Sketch{make([]byte, 1<<uint(precision)), uint(precision)}, nil
}

func (s *Sketch) Add(key string) {
	hash := uint64(0xcbf29ce484222325)
	for _, b := range []byte(key) {
		hash = (hash ^ uint64(b)) * 0x100000001b3
	}
	hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15
	rank := byte(1)
	for rest := hash << s.precision; rest>>63 == 0 && rank < 44; rest <<= 1 {
		rank++
	}
	if at := hash >> (64 - s.precision); rank > s.ranks[at] {
		s.ranks[at] = rank
	}
}

func (s *Sketch) Count() int64 {
	var sum, zeros int64
	for _, rank := range s.ranks {
		if sum += int64(1<<44) >> rank; rank == 0 {
			zeros++
		}
	}
	m := float64(len(s.ranks))
	estimate := 0.7213 / (1 + 1.079/m) * m * m * (1 << 44) / float64(sum)
	if estimate < 2.5*m && zeros > 0 {
		estimate = m * math.Log(m/float64(zeros))
	}
	return int64(estimate + 0.5)
}
