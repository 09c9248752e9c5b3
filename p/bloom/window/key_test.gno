package window

import (
	"math"
	"strconv"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// The bits come from tests/native/reference_test.go.
func TestHashVectors(t *testing.T) {
	f := MustNew(10, 0.1, 1)
	_, _, bits := f.locate("alice")
	uassert.Equal(t, 72, 8*f.half)
	for i, bit := range []uint64{25, 27, 58, 21} {
		uassert.Equal(t, bit, bits[i])
	}
}

func TestAgainstExactSet(t *testing.T) {
	const blocks = 10
	f := MustNew(1000, 1e-6, blocks)
	latest := map[string]int64{}
	for i, height := 0, int64(0); i < 200; i++ {
		key := strconv.Itoa(i * i % 37)
		height += int64(i%3 + i%50/49*25)
		at, added := latest[key]
		covered := added && at >= (height/blocks-1)*blocks
		uassert.Equal(t, covered, f.Contains(key, height))
		uassert.Equal(t, !covered, f.Add(key, height))
		latest[key] = height
	}
}

func TestExtremes(t *testing.T) {
	f := MustNew(1, 0.5, 1)
	for i := 0; i < 100; i++ {
		f.Add(strconv.Itoa(i), 5)
	}
	uassert.True(t, f.FalsePositiveRate(6) == 1 && f.FalsePositiveRate(7) == 0)
	uassert.True(t, f.Add("a", math.MaxInt64))
	uassert.False(t, f.Add("a", -1), "an earlier height counts as the latest")
}
