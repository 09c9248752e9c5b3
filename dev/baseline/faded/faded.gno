// Package faded is the two plain decayed tables that the benchmarks measure
// against. Both are Space-Saving over floats. An eager one fades every counter
// at every block. A lazy one fades a counter when it is used, and all of them
// to choose one to evict.
package faded

import "math"

type counter struct {
	key    string
	count  float64
	height int64 // to which count is faded
}

type Table struct {
	counters []counter
	capacity int
	halfLife float64
	eager    bool
	height   int64

	Fades, Evictions int
}

func NewEager(capacity int, halfLife int64) (*Table, error) {
	return &Table{capacity: capacity, halfLife: float64(halfLife), eager: true}, nil
}

func NewLazy(capacity int, halfLife int64) (*Table, error) {
	return &Table{capacity: capacity, halfLife: float64(halfLife)}, nil
}

func (t *Table) Add(key string, height int64) (evicted string) {
	if t.eager && height > t.height {
		step := math.Exp2(-1 / t.halfLife)
		for ; t.height < height; t.height++ {
			for i := range t.counters {
				t.counters[i].count *= step
			}
			t.Fades += len(t.counters)
		}
	}
	for i := range t.counters {
		if t.counters[i].key == key {
			t.counters[i] = counter{key, t.fade(i, height) + 1, height}
			return ""
		}
	}
	if len(t.counters) < t.capacity {
		t.counters = append(t.counters, counter{key, 1, height})
		return ""
	}
	victim, least := 0, math.Inf(1)
	for i := range t.counters {
		if count := t.fade(i, height); count < least {
			victim, least = i, count
		}
	}
	t.Evictions++
	evicted, t.counters[victim] = t.counters[victim].key, counter{key, least + 1, height}
	return evicted
}

// Count returns key's count at the height of the latest Add, or 0 if it is not held.
func (t *Table) Count(key string, height int64) float64 {
	for _, c := range t.counters {
		if c.key == key && t.eager {
			return c.count
		} else if c.key == key {
			return c.count * math.Exp2(float64(c.height-height)/t.halfLife)
		}
	}
	return 0
}

func (t *Table) fade(i int, height int64) float64 {
	c := t.counters[i]
	if t.eager {
		return c.count
	}
	t.Fades++
	return c.count * math.Exp2(float64(c.height-height)/t.halfLife)
}
