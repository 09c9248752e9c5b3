package native

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/dev/generated/faded"
	topk "gnosketch/go/decaytopk"
)

const decayCapacity, decayKeys = 32, 64

// decayRun is the outcome of giving one stream to the three designs of decay: 64
// keys in turn, 1 to 19 blocks apart, into 32 counters.
type decayRun struct {
	Blocks                int64
	EagerFades, LazyFades int
	Evictions             int
	Disagreements         int     // arrivals at which the designs evicted different keys
	Gap                   float64 // the most that two counts differed, in thousandths
}

// runDecay runs that many arrivals, from the height start.
func runDecay(arrivals int, halfLife, start int64) decayRun {
	eager, lazy := must(faded.NewEager(decayCapacity, halfLife)), must(faded.NewLazy(decayCapacity, halfLife))
	table := must(topk.NewWith(topk.Config{Capacity: decayCapacity, HalfLife: halfLife, Plain: true}))
	var d decayRun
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

func TestThreeWaysToDecayAgree(t *testing.T) {
	t.Parallel()
	run := runDecay(12_000, 500, 0)
	require.Equal(t, 11_968, run.Evictions)
	require.Equal(t, 382_976, run.LazyFades)
	require.InEpsilon(t, 3_830_000, run.EagerFades, 0.01)
	require.Zero(t, run.Disagreements)
	require.Less(t, run.Gap, 0.501)
	require.Equal(t, run, runDecay(12_000, 500, 500*1_000_000), "a million half-lives later")

	long := runDecay(210_000, 2, 0)
	require.Greater(t, long.Blocks, int64(2*1_000_000))
	require.Zero(t, long.Disagreements)
	require.Less(t, long.Gap, 0.501)
}
