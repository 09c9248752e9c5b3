// Package registers is a bare HyperLogLog: one array, and a Count that visits
// every register.
package registers

import (
	"crypto/sha256"
	"math"
)

func Add(ranks []byte, key string) {
	sum := sha256.Sum256([]byte(key))
	rank := byte(1)
	for rank < 44 && sum[rank>>3]>>(rank&7)&1 == 0 {
		rank++
	}
	if at := (int(sum[30])<<8 | int(sum[31])) % len(ranks); rank > ranks[at] {
		ranks[at] = rank
	}
}

func Count(ranks []byte) int64 {
	var sum, zeros int64
	for _, rank := range ranks {
		if sum += int64(1<<44) >> rank; rank == 0 {
			zeros++
		}
	}
	m := float64(len(ranks))
	estimate := 0.7213 / (1 + 1.079/m) * m * m * (1 << 44) / float64(sum)
	if estimate < 2.5*m && zeros > 0 {
		estimate = m * math.Log(m/float64(zeros))
	}
	return int64(estimate + 0.5)
}
