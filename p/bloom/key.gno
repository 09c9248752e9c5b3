package bloom

// The whole per-key path is in this file, and its helpers are methods: a
// transaction pays to load each further file, function or package that it uses.

import (
	"crypto/sha256"

	"gno.land/p/sketch/internal/pages/v0"
)

// Add records key, and reports whether it is certainly new. False means that it
// was added before, or is a false positive.
func (f *Filter) Add(key string) bool { return !f.probe(key, true) }

// Contains reports whether key may have been added. False is certain.
func (f *Filter) Contains(key string) bool { return f.set > 0 && f.probe(key, false) }

// probe reports whether all of key's bits were set. With write, it sets the rest.
//
// The key is hashed once. Each probe then adds its own seed to the hash and
// mixes the sum with SplitMix64's finalizer, so keys that share one bit are no
// likelier to share the next.
func (f *Filter) probe(key string, write bool) bool {
	if f.pageCount == 0 {
		panic("bloom: make a Filter with New")
	}
	var hash uint64
	if f.salt == "" { // FNV1a
		input := []byte(key)
		if len(key) > 64 { // bounds the gas, which grows with each byte below
			digest := sha256.Sum256(input)
			input = digest[:]
		}
		hash = 0xcbf29ce484222325 ^ f.seed
		for _, b := range input {
			hash ^= uint64(b)
			hash *= 0x100000001b3
		}
		hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
		hash = (hash ^ hash>>27) * 0x94d049bb133111eb
		hash ^= hash >> 31
	} else {
		d := sha256.Sum256([]byte(f.salt + key))
		hash = uint64(d[0])<<56 | uint64(d[1])<<48 | uint64(d[2])<<40 | uint64(d[3])<<32 |
			uint64(d[4])<<24 | uint64(d[5])<<16 | uint64(d[6])<<8 | uint64(d[7])
	}

	p := int(hash % uint64(f.pageCount))
	var page []byte
	var node any
	switch p % 4 {
	case 0:
		node = f.root0
	case 1:
		node = f.root1
	case 2:
		node = f.root2
	case 3:
		node = f.root3
	}
	switch root := node.(type) {
	case []byte:
		page = root
	case [][]byte:
		page = root[p/4]
	case [][][]byte:
		page = root[p/4/pages.Shelf][p/4%pages.Shelf]
	}
	if f.flags[p] == pages.Blank {
		if !write {
			return false
		}
		copy(page, string(make([]byte, f.size)))
		f.flags = f.flags[:p] + pages.Live + f.flags[p+1:]
	}

	before, bits := f.set, uint64(8*f.size)
	for i := f.hashes; i > 0; i-- {
		hash += 0x9e3779b97f4a7c15
		x := (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		bit := (x ^ x>>31) % bits
		if page[bit>>3]>>(bit&7)&1 == 0 {
			if !write {
				return false
			}
			page[bit>>3] |= 1 << (bit & 7)
			f.set++
		}
	}
	return f.set == before
}
