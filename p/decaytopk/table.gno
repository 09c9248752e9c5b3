// Package decaytopk ranks the keys that are frequent now, in a table of bounded
// size. It is Space-Saving in which an arrival's weight halves every halfLife
// blocks.
//
// For any keys, even ones chosen to mislead: a key's decayed count lies between
// Lower and Upper, those are at most Total/capacity apart, and every key whose
// count is above Total/capacity is held.
package decaytopk

import (
	"errors"
	"math/bits"
)

const (
	Scale       = 1000 // counts are in thousandths of an arrival
	MaxCapacity = 1024
	MaxKeyLen   = 128
	MaxCount    = 1_000_000_000_000_000 // in one AddN
)

var (
	ErrBadCapacity = errors.New("decaytopk: capacity must be 1 to 1024")
	ErrBadHalfLife = errors.New("decaytopk: the half-life must be at least 1 block")
	ErrBadKey      = errors.New("decaytopk: a key must be 1 to 128 bytes")
	ErrBadCount    = errors.New("decaytopk: count must be 1 to 10^15")
	ErrShape       = errors.New("decaytopk: the other table must be non-nil and have the same capacity and half-life")
	ErrCorrupt     = errors.New("decaytopk: data must be the unaltered result of Encode, format 1")
)

// Entry bounds a key's decayed count, in units of 1/Scale. It is an alias
// because every transaction would pay to load one more declared type.
type Entry = struct {
	Key          string
	Upper, Lower int64
}

// Table holds up to capacity keys. A new key in a full table replaces the one
// with the least Upper, and inherits that as its own possible past.
//
// Nothing is faded in storage. An arrival weighs 2^(height/halfLife), and a read
// divides by the weight of its own height. A counter is 16 bytes, highest first:
// an exponent e, then a mantissa m from 2^62 to below 2^63, for m*2^(e-62).
// Counters of any age therefore compare as strings, and never need rescaling.
//
// Lists are packed in strings, which gno splices almost for free. A record is
// its upper counter, its lower counter, its key's length in a byte, and its key.
// A list of records is sorted with the next to be evicted first: by Upper, and
// among equals by key, descending. An Add loads one page.
//
// Whoever holds a *Table can change it. Give other realms entries or Encode's
// bytes, never the pointer.
type Table struct {
	capacity int
	halfLife int64

	rate, rateLow uint64 // ln(2)/halfLife in units of 2^-62, and of 2^-124 for the rest
	height        int64  // the latest that was written
	weight        uint64 // the mantissa of an arrival at height

	total           string // counter
	floor           string // counter: bounds every key not held, even after a Remove
	adds, evictions int64

	held   int    // keys
	heads  string // list of the first record of each page
	index  string // sorted, 5 bytes a key: 4 of its SHA-256, then its page
	vacant string // stack with a page's number for each free place in it

	// A change in stored size costs a tenth of a transaction, so 128 to 255 spare
	// bytes take up the difference when keys of unlike lengths replace each other.
	ballast string

	// A page is a list. Page p is number p/4 under root p%4, which is a *string or
	// a []*string. The roots are fields because an array is one more object to load.
	pageCount                  int
	root0, root1, root2, root3 any
}

const (
	one  = 1 << 62 // as a mantissa
	zero = "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"

	// headroom is how far the total's exponent may be above an arrival's: out of
	// reach of any stream, and far from wrapping.
	headroom = 1 << 32

	// Offsets in a record.
	lowerAt  = 16
	lengthAt = 32
	keyAt    = 33
)

// New returns an empty table for up to capacity keys, whose counts halve every
// halfLife blocks. Its storage grows until it is full.
func New(capacity int, halfLife int64) (*Table, error) {
	if capacity < 1 || capacity > MaxCapacity {
		return nil, ErrBadCapacity
	}
	if halfLife < 1 {
		return nil, ErrBadHalfLife
	}
	const ln2 = 0x2c5c85fdf473de6a // in units of 2^-62, rounded down
	t := &Table{capacity: capacity, halfLife: halfLife, rate: ln2 / uint64(halfLife)}
	rest := ln2 % uint64(halfLife)
	t.rateLow, _ = bits.Div64(rest>>2, rest<<62, uint64(halfLife))
	t.Reset()
	return t, nil
}

// Stats returns how many Adds there were, and how many of them evicted a key.
// If most did, the capacity is too small for the stream.
func (t *Table) Stats() (adds, evictions int64) { return t.adds, t.evictions }
