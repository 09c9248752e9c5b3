package window

// The whole per-key path is in this file, and its helpers are methods: a
// transaction pays to load each further file, function or package that it uses.

import (
	"crypto/sha256"

	"gno.land/p/sketch/internal/pages/v0"
)

// Add records key at height, and reports whether it is certainly new to the
// window. A key that is not new is recorded too, so its time starts again.
func (f *Filter) Add(key string, height int64) bool {
	p, page, bits := f.locate(key)
	if idle := f.idle(height); idle > 0 {
		f.period += idle
		f.flags, f.lastFlags = string(make([]byte, f.pageCount)), f.flags
		f.set, f.lastSet = 0, f.set
		if idle > 1 {
			f.lastFlags, f.lastSet = f.flags, 0
		}
	}
	this := page[int(f.period%2)*f.half:]
	if f.flags[p] == pages.Blank {
		copy(this, string(make([]byte, f.half)))
		f.flags = f.flags[:p] + pages.Live + f.flags[p+1:]
	}

	before := f.set
	for _, bit := range bits {
		if this[bit>>3]>>(bit&7)&1 == 0 {
			this[bit>>3] |= 1 << (bit & 7)
			f.set++
		}
	}
	return f.set > before && !(f.lastFlags[p] != pages.Blank && f.holds(page, f.period-1, bits))
}

// Contains reports whether key may have been added in the period of height or
// the one before it. False is certain.
func (f *Filter) Contains(key string, height int64) bool {
	if f.set == 0 {
		return false
	}
	idle := f.idle(height)
	p, page, bits := f.locate(key)
	return idle <= 1 && f.flags[p] != pages.Blank && f.holds(page, f.period, bits) ||
		idle == 0 && f.lastFlags[p] != pages.Blank && f.holds(page, f.period-1, bits)
}

// FalsePositiveRate estimates, as package bloom's does, the chance that the window
// at height contains a key that was never added. Well above the rate given to New, it is overfull.
func (f *Filter) FalsePositiveRate(height int64) float64 {
	if f.set == 0 || f.idle(height) > 1 {
		return 0
	}
	bits := float64(8 * f.half * f.pageCount)
	rate, lastRate := 1.0, 1.0
	for i := 0; i < f.hashes; i++ { // far cheaper than loading math.Pow
		rate *= float64(f.set) / bits
		lastRate *= float64(f.lastSet) / bits
	}
	if f.idle(height) == 1 {
		return rate
	}
	rate = float64(rate) // the conversions stop Go from fusing a product with a sum, which the VM never does
	return rate + float64((1-rate)*lastRate)
}

// idle returns by how many periods height is past the latest write.
func (f *Filter) idle(height int64) int64 {
	if period := height / f.blocks; period > f.period {
		return period - f.period
	}
	return 0
}

// holds reports whether all of bits are set in the half that period uses.
func (f *Filter) holds(page []byte, period int64, bits []uint64) bool {
	half := page[int(period&1)*f.half:]
	for _, bit := range bits {
		if half[bit>>3]>>(bit&7)&1 == 0 {
			return false
		}
	}
	return true
}

// locate returns key's page, and its bits in a half. The hash is package bloom's.
func (f *Filter) locate(key string) (p int, page []byte, bits []uint64) {
	if f.pageCount == 0 {
		panic("bloom/window: make a Filter with New")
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

	p = int(hash % uint64(f.pageCount))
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

	bits = make([]uint64, f.hashes)
	for i := range bits {
		hash += 0x9e3779b97f4a7c15
		x := (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		bits[i] = (x ^ x>>31) % uint64(8*f.half)
	}
	return p, page, bits
}
