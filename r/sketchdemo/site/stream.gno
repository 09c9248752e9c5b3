// Package site writes the pages of the demo realm. They are not in the realm
// because a transaction pays to load every declaration of the realm that it calls.
package site

import (
	"math"
	"sort"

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

const mostLeaders = 32

// leaders returns the trending keys, in the table's order.
//
// A leader is surely ahead of every key without a place, and by more than its own
// bounds are apart. Otherwise a key that came once, and inherited the rest of its
// Upper, could be listed above one that came twice.
func (s *Stream) leaders() []string {
	// At the table's own height, rounding cannot add a leader while no key arrives.
	height := s.Trending.Height()
	held, doubt := s.Trending.Top(s.Trending.Config().Capacity, height), s.Trending.Estimate("", height).Upper
	keys := make([]string, 0, mostLeaders)
	for _, e := range held {
		if len(keys) < mostLeaders && e.Lower-doubt > e.Upper-e.Lower {
			keys = append(keys, e.Key)
		}
	}
	hasFaded := func(i int) bool { return s.Trending.Estimate(keys[i], s.Height).Upper < leastShown }
	return keys[:sort.Search(len(keys), hasFaded)]
}

// knownKeys returns the recent keys, latest first, and then the leaders. A sketch
// keeps no keys, so only these can be shown to collide.
func (s *Stream) knownKeys(leaders []string) []string {
	return unique(append(append([]string(nil), s.Recent...), leaders...))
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

// distinctKeys returns the HyperLogLog's count, but no more keys than arrivals.
func (s *Stream) distinctKeys() int {
	return int(math.Min(float64(s.Distinct.Count()), float64(s.Counts.Total())))
}

// filterFill returns the share of the filter's bits that are set.
func (s *Stream) filterFill() float64 {
	return math.Pow(s.Seen.FalsePositiveRate(), 1/float64(s.Seen.Hashes()))
}
