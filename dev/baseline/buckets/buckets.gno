// Package buckets is the plain rate limiter that the benchmarks measure against:
// an exact token bucket for each key, in a tree that grows with the keys.
package buckets

import "gno.land/p/nt/bptree/v0"

type Limiter struct {
	full          *bptree.BPTree // key → the time at which its bucket is full, at limit units a block
	limit, blocks int64
}

func New(limit, blocks int64) (*Limiter, error) {
	return &Limiter{bptree.NewBPTree32(), limit, blocks}, nil
}

func (l *Limiter) Allow(key string, height int64) bool {
	now := height * l.limit
	full, _ := l.full.Get(key).(int64)
	if full < now {
		full = now
	}
	if full += l.blocks; full-now > l.limit*l.blocks {
		return false
	}
	l.full.Set(key, full)
	return true
}
