package site

import "gno.land/p/sketch/decaytopk/v0"

// leastShown is the least weight that does not round to 0.00.
const leastShown = decaytopk.Scale / 100

// evidence is what each structure says of a key, and what follows from them all.
type evidence struct {
	estimate     int64 // the sketch's
	contained    bool  // in the filter
	lower, upper int64 // on its weight, in thousandths
	lately       int64 // its share of the recent arrivals

	least, most int64 // arrivals, for certain
}

// evidenceOf asks every structure about key.
func (s *Stream) evidenceOf(key string) evidence {
	held := s.Trending.Estimate(key, s.Height)
	e := evidence{estimate: s.Counts.Estimate(key), contained: s.Seen.Contains(key), lower: held.Lower, upper: held.Upper}
	for _, arrival := range s.Recent {
		if arrival == key {
			e.lately++
		}
	}
	if e.contained {
		e.most = e.estimate
	}
	// No arrival weighs over 1, so a key came at least as often as it weighs.
	if e.least = (e.lower + decaytopk.Scale - 1) / decaytopk.Scale; e.least < e.lately {
		e.least = e.lately
	}
	return e
}
