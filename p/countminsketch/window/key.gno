package window

// The whole per-key path is in this file, and its helpers are methods: a
// transaction pays to load each further file, function or package that it uses.

import (
	"crypto/sha256"
	"math"

	"gno.land/p/sketch/internal/pages/v0"
)

// Add counts one occurrence of key at height.
func (s *Sketch) Add(key string, height int64) { s.AddN(key, 1, height) }

// AddN counts n occurrences of key at height. It returns ErrBadCount if n is
// under 1.
func (s *Sketch) AddN(key string, n, height int64) error {
	if n < 1 {
		return ErrBadCount
	}
	s.visit(key, height, uint64(n), math.MaxUint64)
	return nil
}

// Estimate returns at least key's count in the period of height and the one
// before it, or MaxInt64 if that is less.
func (s *Sketch) Estimate(key string, height int64) int64 {
	if s.pageCount == 0 {
		return 0
	}
	if estimate := s.visit(key, height, 0, 0); estimate < math.MaxInt64 {
		return int64(estimate)
	}
	return math.MaxInt64
}

// Allow counts key and reports true if its Estimate is under limit. Otherwise
// it changes nothing.
//
// This is a quota for two periods together: a key that never lets up gets limit
// in every two. For a rate, use package throttle.
func (s *Sketch) Allow(key string, limit, height int64) bool {
	if limit < 0 {
		limit = 0
	}
	return s.visit(key, height, 1, uint64(limit)) < uint64(limit)
}

// visit returns key's estimate, and then adds n if that was under limit.
func (s *Sketch) visit(key string, height int64, n, limit uint64) (estimate uint64) {
	p, page, cells := s.locate(key)
	period, flags, lastFlags := s.period, s.flags, s.lastFlags
	if idle := height/s.blocks - period; height > 0 && idle > 0 {
		period, flags, lastFlags = period+idle, string(make([]byte, s.pageCount)), flags
		if idle > 1 {
			lastFlags = flags
		}
	}
	half := 8 * s.columns * s.depth
	this, last := page[:half], page[half:]
	if period%2 == 1 {
		this, last = last, this
	}

	var counter uint64
	if flags[p] != pages.Blank {
		counter = s.least(this, cells)
	}
	estimate = counter
	if lastFlags[p] != pages.Blank {
		estimate += s.least(last, cells)
	}
	if estimate >= limit {
		return estimate
	}

	if flags[p] == pages.Blank {
		copy(this, string(make([]byte, half)))
		flags = flags[:p] + pages.Live + flags[p+1:]
	}
	s.period, s.flags, s.lastFlags = period, flags, lastFlags
	if counter += n; counter > math.MaxInt64 {
		counter = math.MaxInt64
	}
	var digits [8]byte
	for i := 7; counter > 0; i, counter = i-1, counter>>8 {
		digits[i] = byte(counter)
	}
	target := string(digits[:])
	for _, at := range cells {
		if string(this[at:at+8]) < target {
			copy(this[at:], target)
		}
	}
	return estimate
}

// least returns the smallest counter that starts at one of cells.
func (s *Sketch) least(half []byte, cells []int) (least uint64) {
	digits := "\xff"
	for _, at := range cells {
		if counter := string(half[at : at+8]); counter < digits {
			digits = counter
		}
	}
	for _, b := range []byte(digits) {
		least = least<<8 | uint64(b)
	}
	return least
}

// locate returns key's page, and for each row where its counter starts in a
// half. The hash is package countminsketch's.
func (s *Sketch) locate(key string) (p int, page []byte, cells []int) {
	if s.pageCount == 0 {
		panic("countminsketch/window: make a Sketch with New")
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
		cells[r] = 8 * (r*s.columns + int((x^x>>31)%used))
	}
	return p, page, cells
}
