package site

import (
	"sort"

	"gno.land/p/sketch/decaytopk/v0"
)

const mostLeaders = 32

// standing is the first test of a trending key that a key fails, if it fails any.
type standing int

const (
	leads standing = iota
	hasNoPlace
	isTooLight
	isTooClose
	isTooUncertain
)

// ranking is the top-k table at its own height. There, rounding cannot add a
// leader while no key arrives, and the latest arrival weighs 1.
type ranking struct {
	held  []decaytopk.Entry // in the table's order
	doubt int64             // the most that a key without a place can weigh
}

func (s *Stream) ranking() ranking {
	height := s.Trending.Height()
	return ranking{
		held:  s.Trending.Top(s.Trending.Config().Capacity, height),
		doubt: s.Trending.Estimate("", height).Upper,
	}
}

// withMargin adds a quarter to a weight. With no margin, a key would lead those
// that came just as often a few blocks earlier.
func withMargin(weight int64) int64 { return weight + weight/4 }

func (r ranking) judge(e decaytopk.Entry) standing {
	switch {
	case e.Lower <= withMargin(decaytopk.Scale):
		return isTooLight
	case e.Lower <= withMargin(r.doubt):
		return isTooClose
	case e.Lower-r.doubt <= e.Upper-e.Lower: // or what it inherited could rank it above a key that came more often
		return isTooUncertain
	}
	return leads
}

func (r ranking) standingOf(key string) standing {
	for _, e := range r.held {
		if e.Key == key {
			return r.judge(e)
		}
	}
	return hasNoPlace
}

// leaders returns the trending keys, in the table's order.
func (s *Stream) leaders() []string { return s.leadersIn(s.ranking()) }

func (s *Stream) leadersIn(r ranking) []string {
	keys := make([]string, 0, mostLeaders)
	for _, e := range r.held {
		if len(keys) < mostLeaders && r.judge(e) == leads {
			keys = append(keys, e.Key)
		}
	}
	hasFaded := func(i int) bool { return s.Trending.Estimate(keys[i], s.Height).Upper < leastShown }
	return keys[:sort.Search(len(keys), hasFaded)]
}
