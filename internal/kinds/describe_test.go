package kinds

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"gnosketch/go/bloom"
	"gnosketch/go/bloom/window"
	"gnosketch/go/throttle"
)

func TestAFilterIsOverfullOnlyPastItsCapacity(t *testing.T) {
	const capacity = 5000
	overfull := func(f Filter) bool { return slices.Contains(f.Describe(), Fact{"overfull", true}) }
	for fpr, windowHashes := range map[float64]int{0.5: 2, 0.1: 4, 0.011: 8, 0.0055: 9, 0.0001: 14, 1e-9: 31} {
		filter, recent := bloom.MustNew(capacity, fpr), window.MustNew(capacity, fpr, 10)
		for i := 1; i <= 4*capacity; i++ {
			filter.Add(strconv.Itoa(i))
			if i == capacity || i == 4*capacity {
				assert.Equal(t, i > capacity, overfull(Filter{Shape: Shape{Hashes: filter.Hashes()}, Rate: filter.FalsePositiveRate()}), "%d keys at %g", i, fpr)
			}
		}
		for period, keys := range []int{capacity, capacity, 4 * capacity} {
			for i := range keys {
				recent.Add(strconv.Itoa(10*i+period), int64(10*period))
			}
			rate := recent.FalsePositiveRate(int64(10 * period))
			assert.Equal(t, keys > capacity, overfull(Filter{Shape: Shape{Hashes: windowHashes}, Blocks: 10, Rate: rate}), "period %d at %g", period, fpr)
		}
	}
}

func TestALimiterShowsTheBurstInEffect(t *testing.T) {
	for burst, want := range map[int64]int64{0: 5, 2: 2} {
		assert.Contains(t, Limiter{Config: throttle.Config{Limit: 5, Burst: burst}}.Describe(), Fact{"burst", want})
	}
}
