// Package throttle limits how often each key may call, in storage that is fixed
// by the constructor however many keys arrive.
//
// Each key has a token bucket. From height h to h+d a key gets at most
// Burst + d*Limit/Blocks calls. When far more than Callers keys are active, a
// key can be refused too soon, but it never gets more than that.
package throttle

import (
	"errors"

	"gno.land/p/sketch/internal/pages/v0"
)

const (
	MaxCallers = 100_000       // 2.5 MB
	MaxLimit   = 1_000_000_000 // for Limit, Blocks and Burst alike
)

var (
	ErrBadCallers = errors.New("throttle: callers must be from 1 to 100000")
	ErrBadLimit   = errors.New("throttle: limit must be from 1 to 1000000000")
	ErrBadBlocks  = errors.New("throttle: blocks must be from 1 to 1000000000")
	ErrBadBurst   = errors.New("throttle: burst must be from 1 to 1000000000, or 0 for the limit")
)

// Config describes a limiter. It is an alias because every transaction would
// pay to load one more declared type.
type Config = struct {
	Callers int    // keys expected to be short of a full allowance at one time
	Limit   int64  // calls that a key earns in Blocks blocks
	Blocks  int64  // see Limit
	Burst   int64  // calls that a key can save up; 0 means Limit
	Seed    uint64 // another seed makes other keys collide
}

// Limiter keeps one number for a key: the time at which its bucket is full
// again. Time runs at Limit units a block and a call costs Blocks units, so any
// rate is exact in integers.
//
// A key's hash picks a group of slots, and a fingerprint to find its slot by:
//
//	group   slot 0 | slot 1 | ... | slot 31 | floor      latest time first
//	slot    time, 8 bytes big-endian | fingerprint, 4 bytes
//
// A new key pushes out the slot with the earliest time, which has usually
// passed. That time becomes the floor, which stands in for every key of the
// group that has no slot. No debt is therefore ever forgotten. The limiter has
// no clock for all keys, so one wrong height cannot refill or drain the others.
//
// Whoever holds a *Limiter can change it. Give other realms answers, never the
// pointer.
type Limiter struct {
	callers              int
	limit, blocks, burst int64
	seed                 uint64
	overflows            int64
	lastCall             int64 // its time; only to tell whether an evicted key still owed

	// See package pages.
	pageCount                  int
	groups                     int // in a page
	flags                      string
	root0, root1, root2, root3 any
}

// New returns a limiter that gives each key limit calls in blocks blocks, and a
// burst of limit. It has room for callers keys that owe at one time.
func New(callers int, limit, blocks int64) (*Limiter, error) {
	return NewWith(Config{Callers: callers, Limit: limit, Blocks: blocks})
}

// MustNew is New, but panics with its error, so that a bad shape fails the deployment.
func MustNew(callers int, limit, blocks int64) *Limiter {
	l, err := New(callers, limit, blocks)
	if err != nil {
		panic(err)
	}
	return l
}

// NewWith returns a limiter as config describes it.
func NewWith(config Config) (*Limiter, error) {
	switch {
	case config.Callers < 1 || config.Callers > MaxCallers:
		return nil, ErrBadCallers
	case config.Limit < 1 || config.Limit > MaxLimit:
		return nil, ErrBadLimit
	case config.Blocks < 1 || config.Blocks > MaxLimit:
		return nil, ErrBadBlocks
	case config.Burst < 0 || config.Burst > MaxLimit:
		return nil, ErrBadBurst
	case config.Burst == 0:
		config.Burst = config.Limit
	}
	l := &Limiter{callers: config.Callers, limit: config.Limit, blocks: config.Blocks, burst: config.Burst, seed: config.Seed}

	// With two slots a caller, about one group in 8,000 has more callers than slots.
	groups := (2*l.callers*slotSize + floorAt - 1) / floorAt
	count := pages.Count(groups * groupSize)
	l.groups = (groups + count - 1) / count
	l.pageCount = (groups + l.groups - 1) / l.groups
	l.flags = pages.Zeros(l.pageCount)
	l.root0, l.root1, l.root2, l.root3 = pages.New(l.pageCount, l.groups*groupSize)
	return l, nil
}

// Config returns the limiter's description, with Burst never 0.
func (l *Limiter) Config() Config {
	return Config{Callers: l.callers, Limit: l.limit, Blocks: l.blocks, Burst: l.burst, Seed: l.seed}
}

// Overflows returns how many times a key lost its slot while it still owed. If
// it keeps rising, Callers is too small and some keys are refused too soon.
func (l *Limiter) Overflows() int64 { return l.overflows }

// Reset gives every key a full allowance and zeroes Overflows. It touches no
// page, so it is cheap at any size.
func (l *Limiter) Reset() {
	l.flags, l.overflows = string(make([]byte, l.pageCount)), 0
}
