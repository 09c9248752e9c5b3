package monoid

import (
	"crypto/sha256"

	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/internal/filter/v0"
	"gno.land/p/sketch/internal/packing/v0"
	"gno.land/p/sketch/internal/wire/v0"
)

// Single returns a filter of the default shape that holds key alone.
func Single(key string) []byte { return Bloom().Single(key) }

// NewSingle returns a filter for capacity keys at fpr that holds key alone, or
// bloom.New's error.
func NewSingle(capacity int, fpr float64, key string) ([]byte, error) {
	m, err := NewWithCapacity(capacity, fpr)
	if err != nil {
		return nil, err
	}
	return m.Single(key), nil
}

// Single returns a filter of the monoid's shape that holds key alone. It takes
// under 100 bytes, and spares the sizing that NewSingle repeats for each key.
func (m Monoid) Single(key string) []byte {
	if m.bits == 0 {
		panic("bloom/monoid: make a Monoid with Bloom or NewWithCapacity")
	}
	shape := m.shape()
	count, size := shape.Layout()
	p, bits := locate(shape, key)
	page := make([]byte, size)
	for _, bit := range bits {
		page[bit>>3] |= 1 << (bit & 7)
	}
	blocks := make([]string, count)
	blocks[p] = packing.Pack(string(page))
	return shape.Encode(blocks)
}

// Contains reports whether key may be in an encoded filter. It checks the
// framing and key's page alone, and returns bloom.ErrCorrupt if either is bad.
func Contains(encoded []byte, key string) (bool, error) {
	if len(encoded) == 0 {
		return false, nil
	}
	shape, blocks, ok := filter.Split(encoded)
	if !ok {
		return false, bloom.ErrCorrupt
	}
	_, size := shape.Layout()
	p, bits := locate(shape, key)
	if !packing.Check(blocks[p:p+1], size, wire.IsFormat1(encoded)) {
		return false, bloom.ErrCorrupt
	}
	page, _ := packing.Unpack(size, blocks[p])
	for _, bit := range bits {
		if page[bit>>3]>>(bit&7)&1 == 0 {
			return false, nil
		}
	}
	return true, nil
}

// locate returns key's page and its bits there, by package bloom's hash.
func locate(shape filter.Shape, key string) (p int, bits []uint64) {
	var hash uint64
	if shape.Hash == filter.FNV1a {
		input := []byte(key)
		if len(key) > 64 { // bounds the gas, which grows with each byte below
			digest := sha256.Sum256(input)
			input = digest[:]
		}
		hash = 0xcbf29ce484222325 ^ shape.Seed
		for _, b := range input {
			hash ^= uint64(b)
			hash *= 0x100000001b3
		}
		hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
		hash = (hash ^ hash>>27) * 0x94d049bb133111eb
		hash ^= hash >> 31
	} else {
		d := sha256.Sum256([]byte(shape.Salt() + key))
		hash = uint64(d[0])<<56 | uint64(d[1])<<48 | uint64(d[2])<<40 | uint64(d[3])<<32 |
			uint64(d[4])<<24 | uint64(d[5])<<16 | uint64(d[6])<<8 | uint64(d[7])
	}

	count, size := shape.Layout()
	p, bits = int(hash%uint64(count)), make([]uint64, shape.Hashes)
	for i := range bits {
		hash += 0x9e3779b97f4a7c15
		x := (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		bits[i] = (x ^ x>>31) % uint64(8*size)
	}
	return p, bits
}
