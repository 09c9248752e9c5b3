package countminsketch

// The whole per-key path is in this file, and its helpers are methods: a
// transaction pays to load each further file, function or package that it uses.

import (
	"crypto/sha256"
	"math"

	"gno.land/p/sketch/internal/pages/v0"
)

// Add counts one occurrence of key.
func (s *Sketch) Add(key string) { s.AddN(key, 1) }

// AddN counts n occurrences of key. It returns ErrBadCount if n is under 1.
func (s *Sketch) AddN(key string, n int64) error {
	if n < 1 {
		return ErrBadCount
	}
	p, page, cells := s.locate(key)
	if s.flags[p] == pages.Blank {
		copy(page, string(make([]byte, s.size)))
		s.flags = s.flags[:p] + pages.Live + s.flags[p+1:]
	}

	var target uint64 // what a conservative sketch raises counters to
	if s.conservative {
		target = s.least(page, cells) + uint64(n)
	}
	for r, cell := range cells {
		if target == 0 && n <= int64(^page[cell]) { // the usual case: nothing to carry
			page[cell] += byte(n)
			continue
		}
		carry := uint64(n)
		if s.conservative {
			counter := s.least(page, cells[r:r+1])
			if counter >= target {
				continue
			}
			carry = target - counter
		}
		at := cell
		for ; carry > 0 && at < s.size; at += s.plane {
			carry += uint64(page[at])
			page[at] = byte(carry)
			carry >>= 8
		}
		// Past the top byte, or into the sign bit of a 64-bit counter: saturate.
		if at >= s.size && (carry > 0 || s.full == math.MaxInt64 && page[at-s.plane] > 0x7f) {
			for full := s.full; full > 0; cell, full = cell+s.plane, full>>8 {
				page[cell] = byte(full)
			}
		}
	}

	if n > math.MaxInt64-s.total {
		n = math.MaxInt64 - s.total
	}
	s.total += n
	return nil
}

// Estimate returns a count that is at least key's true count and at most Total.
func (s *Sketch) Estimate(key string) int64 {
	if s.total == 0 {
		return 0
	}
	p, page, cells := s.locate(key)
	if s.flags[p] == pages.Blank {
		return 0
	}
	return int64(s.least(page, cells))
}

// MightHave reports whether key may have been added. False is certain.
func (s *Sketch) MightHave(key string) bool { return s.Estimate(key) > 0 }

// Index returns key's column in row r, or -1 if there is no such row.
func (s *Sketch) Index(key string, r int) int {
	if r < 0 || r >= s.depth {
		return -1
	}
	p, _, cells := s.locate(key)
	return p + cells[r]%s.columns*s.pageCount
}

// locate returns key's page, and its cell there for each row.
//
// The key is hashed once. Each row then adds its own seed to the hash and mixes
// the sum with SplitMix64's finalizer, so keys that collide in one row are no
// likelier to in the next.
func (s *Sketch) locate(key string) (p int, page []byte, cells []int) {
	if s.pageCount == 0 {
		panic("countminsketch: make a Sketch with New")
	}
	var hash uint64
	if s.salt == "" { // FNV1a
		input := []byte(key)
		if len(key) > 64 { // bounds the gas, which grows with each byte below
			digest := sha256.Sum256(input)
			input = digest[:]
		}
		hash = 0xcbf29ce484222325 ^ s.seed
		for _, b := range input {
			hash ^= uint64(b)
			hash *= 0x100000001b3
		}
		hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
		hash = (hash ^ hash>>27) * 0x94d049bb133111eb
		hash ^= hash >> 31
	} else {
		d := sha256.Sum256([]byte(s.salt + key))
		hash = uint64(d[0])<<56 | uint64(d[1])<<48 | uint64(d[2])<<40 | uint64(d[3])<<32 |
			uint64(d[4])<<24 | uint64(d[5])<<16 | uint64(d[6])<<8 | uint64(d[7])
	}

	p = int(hash%uint64(s.width)) % s.pageCount // a wider page gets more keys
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
	case [][]byte:
		page = root[p/4]
	case [][][]byte:
		page = root[p/4/pages.Shelf][p/4%pages.Shelf]
	}

	used := uint64((s.width - p + s.pageCount - 1) / s.pageCount)
	cells = make([]int, s.depth)
	for r := range cells {
		hash += 0x9e3779b97f4a7c15
		x := (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		cells[r] = r*s.columns + int((x^x>>31)%used)
	}
	return p, page, cells
}

// least returns the smallest counter in cells. A full counter says nothing, so
// it yields to the others and in the end to the total.
func (s *Sketch) least(page []byte, cells []int) uint64 {
	least := uint64(s.total)
	for _, at := range cells {
		var counter uint64
		// No counter exceeds the total, so the planes above the total's are zero.
		for shift := 0; at < s.size && s.total>>shift > 0; shift += 8 {
			counter |= uint64(page[at]) << shift
			at += s.plane
		}
		if counter < least && counter != s.full {
			least = counter
		}
	}
	return least
}
