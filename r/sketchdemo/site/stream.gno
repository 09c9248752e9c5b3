// Package site writes the pages of the demo realm. They are not in the realm
// because a transaction pays to load every declaration of the realm that it calls.
package site

import (
	"math"

	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/countminsketch/v0"
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/hyperloglog/v0"
)

// Stream is what the realm has made of its keys. The pages only read it.
type Stream struct {
	Counts   *countminsketch.Sketch
	Seen     *bloom.Filter
	Trending *decaytopk.Table
	Distinct *hyperloglog.Sketch

	SeenCapacity int      // the keys at which Seen is wrong 1% of the time
	Recent       []string // the latest arrivals, latest first, repeats included
	Height       int64
}

// ranking returns the trending keys, highest first, and the weight that a key needs
// to be one.
//
// The table credits a new key with what others may have weighed, so each Upper is
// lowered to what the sketch allows. A key without a place can weigh as much as the
// last in a full table, so a key that weighs less is left out.
func (s *Stream) ranking() (ranked []decaytopk.Entry, bar int64) {
	capacity := s.Trending.Config().Capacity
	held := s.Trending.Top(capacity, s.Height)
	if len(held) == capacity {
		bar = held[capacity-1].Upper
	}
	ranked = make([]decaytopk.Entry, 0, len(held))
	for _, e := range held {
		if e.Upper = mostWeight(e.Upper, s.Counts.Estimate(e.Key)); e.Upper < bar {
			continue
		}
		ranked = append(ranked, e)
		for i := len(ranked) - 1; i > 0 && e.Upper > ranked[i-1].Upper; i-- { // they are nearly in order
			ranked[i], ranked[i-1] = ranked[i-1], e
		}
	}
	return ranked, bar
}

// knownKeys returns the recent keys, latest first, and then the ranked ones. A
// sketch keeps no keys, so only these can be shown to collide.
func (s *Stream) knownKeys(ranked []decaytopk.Entry) []string {
	keys := append([]string(nil), s.Recent...)
	for _, e := range ranked {
		keys = append(keys, e.Key)
	}
	return unique(keys)
}

// unique returns the first of each key, in order.
func unique(keys []string) (firsts []string) {
	listed := map[string]bool{}
	for _, key := range keys {
		if !listed[key] {
			firsts, listed[key] = append(firsts, key), true
		}
	}
	return firsts
}

// without returns keys less one of them.
func without(keys []string, key string) (rest []string) {
	for _, other := range keys {
		if other != key {
			rest = append(rest, other)
		}
	}
	return rest
}

// distinctKeys returns the HyperLogLog's count, but no more keys than arrivals.
func (s *Stream) distinctKeys() int { return int(lesser(s.Distinct.Count(), s.Counts.Total())) }

// filterFill returns the share of the filter's bits that are set.
func (s *Stream) filterFill() float64 {
	return math.Pow(s.Seen.FalsePositiveRate(), 1/float64(s.Seen.Hashes()))
}
