// Package flat is the plain Bloom filter that the benchmarks measure against:
// one array of the textbook's size, FNV-1a, and double hashing.
package flat

import "math"

type Filter struct {
	array  []byte
	hashes int
}

func New(capacity int, fpr float64) (*Filter, error) {
	hashes := -math.Log2(fpr)
	return &Filter{make([]byte, 1+int(float64(capacity)*hashes/math.Ln2/8)), int(hashes + 0.5)}, nil
}

func (f *Filter) Add(key string) bool { return !f.visit(key, true) }

func (f *Filter) Contains(key string) bool { return f.visit(key, false) }

func (f *Filter) visit(key string, write bool) (found bool) {
	hash := uint64(0xcbf29ce484222325)
	for _, b := range []byte(key) {
		hash = (hash ^ uint64(b)) * 0x100000001b3
	}
	found = true
	bits := 8 * uint64(len(f.array))
	for i := 0; i < f.hashes; i++ {
		bit := (hash&0xffffffff + uint64(i)*(hash>>32)) % bits
		if mask := byte(1) << (bit & 7); f.array[bit>>3]&mask == 0 {
			if found = false; !write {
				break
			}
			f.array[bit>>3] |= mask
		}
	}
	return found
}
