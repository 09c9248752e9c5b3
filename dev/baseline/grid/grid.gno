// Package grid is a bare count-min sketch of four rows, in one array or in up to
// 256. Its counters are eight bytes each, lowest first, since an element of an
// []int64 is stored in about 40.
package grid

import "crypto/sha256"

const depth = 4

func Add(arrays [][]byte, key string) {
	sum := sha256.Sum256([]byte(key))
	array := arrays[int(sum[31])%len(arrays)]
	for row, width := 0, len(array)/8/depth; row < depth; row++ {
		at := 8 * (row*width + (int(sum[2*row])<<8|int(sum[2*row+1]))%width)
		for array[at]++; array[at] == 0; array[at]++ {
			at++
		}
	}
}

func Estimate(arrays [][]byte, key string) int64 {
	sum := sha256.Sum256([]byte(key))
	array, least := arrays[int(sum[31])%len(arrays)], int64(1<<63-1)
	for row, width := 0, len(array)/8/depth; row < depth; row++ {
		at, counter := 8*(row*width+(int(sum[2*row])<<8|int(sum[2*row+1]))%width), int64(0)
		for i := at + 7; i >= at; i-- {
			counter = counter<<8 | int64(array[i])
		}
		if counter < least {
			least = counter
		}
	}
	return least
}
