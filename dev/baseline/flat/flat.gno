// Package flat is a bare Bloom filter at 1%, in one array or in up to 256.
package flat

import "crypto/sha256"

const probes = 7

// Visit reports whether key's bits were all set. With add, it sets them.
func Visit(arrays [][]byte, key string, add bool) (found bool) {
	sum := sha256.Sum256([]byte(key))
	array := arrays[int(sum[31])%len(arrays)]
	found = true
	for i, bits := 0, 8*len(array); i < 3*probes && (found || add); i += 3 {
		bit := (int(sum[i])<<16 | int(sum[i+1])<<8 | int(sum[i+2])) % bits
		if mask := byte(1) << uint(bit&7); array[bit>>3]&mask == 0 {
			if found = false; add {
				array[bit>>3] |= mask
			}
		}
	}
	return found
}
