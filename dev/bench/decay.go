package bench

import (
	"math"
	"math/rand/v2"
	"strconv"

	"gnosketch/dev/generated/faded"
	topk "gnosketch/go/decaytopk"
)

const decayCapacity, decayKeys = 32, 64

// Decay is the outcome of giving one stream to the three designs of decay: 64
// keys in turn, 1 to 19 blocks apart, into 32 counters.
type Decay struct {
	Blocks                int64
	EagerFades, LazyFades int
	Evictions             int
	Disagreements         int     // arrivals at which the designs evicted different keys
	Gap                   float64 // the most that two counts differed, in thousandths
}

// RunDecay runs that many arrivals, from the height start.
func RunDecay(arrivals int, halfLife, start int64) Decay {
	eager, lazy := must(faded.NewEager(decayCapacity, halfLife)), must(faded.NewLazy(decayCapacity, halfLife))
	table := must(topk.NewWith(topk.Config{Capacity: decayCapacity, HalfLife: halfLife, Plain: true}))
	var d Decay
	for i, height := range decayHeights(arrivals) {
		key := strconv.Itoa(i % decayKeys)
		evicted := must(table.Add(key, start+height))
		if byEager, byLazy := eager.Add(key, height), lazy.Add(key, height); byEager != evicted || byLazy != evicted {
			d.Disagreements++
		}
		d.Blocks = height
		if arrivals-i > 12_000 {
			continue
		}
		for _, entry := range table.Top(decayCapacity, start+height) {
			for _, other := range []*faded.Table{eager, lazy} {
				d.Gap = max(d.Gap, math.Abs(float64(entry.Upper)-topk.Scale*other.Count(entry.Key, height)))
			}
		}
	}
	d.EagerFades, d.LazyFades, d.Evictions = eager.Fades, lazy.Fades, lazy.Evictions
	return d
}

func decayHeights(arrivals int) []int64 {
	random, heights := rand.New(rand.NewPCG(1, 0)), make([]int64, arrivals)
	for i := 1; i < arrivals; i++ {
		heights[i] = heights[i-1] + 1 + random.Int64N(19)
	}
	return heights
}
