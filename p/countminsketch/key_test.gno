package countminsketch

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// The columns come from tests/native/reference_test.go. If they
// change, every stored sketch gives wrong answers.
func TestHashVectors(t *testing.T) {
	for _, v := range []struct {
		config  Config
		key     string
		columns []int
	}{
		{Config{Width: 256, Depth: 4}, "", []int{67, 239, 35, 143}},
		{Config{Width: 256, Depth: 4}, "alice", []int{228, 172, 72, 52}},
		{Config{Width: 256, Depth: 4, Seed: 7}, "alice", []int{78, 154, 122, 134}},
		{Config{Width: 256, Depth: 4, CounterBits: 16}, "alice", []int{249, 107, 82, 205}},
		{Config{Width: 4, Depth: 4}, "alice", []int{1, 3, 2, 1}},
		{Config{Width: 701, Depth: 4}, "é", []int{321, 413, 293, 65}},
		{Config{Width: 2719, Depth: 4}, strings.Repeat("k", 64), []int{1627, 1403, 2607, 2327}},
		{Config{Width: 8192, Depth: 4}, strings.Repeat("k", 65), []int{6484, 7572, 2388, 1492}},
		{Config{Width: 65536, Depth: 4, Seed: math.MaxUint64}, "\xff", []int{58974, 16990, 42590, 38494}},

		{Config{Width: 256, Depth: 4, Hash: SHA256}, "", []int{112, 56, 180, 56}},
		{Config{Width: 256, Depth: 4, Hash: SHA256}, "alice", []int{87, 179, 215, 67}},
		{Config{Width: 256, Depth: 4, Seed: 7, Hash: SHA256}, "alice", []int{222, 50, 102, 114}},
		{Config{Width: 256, Depth: 4, CounterBits: 16, Hash: SHA256}, "alice", []int{21, 172, 53, 16}},
		{Config{Width: 4, Depth: 4, Hash: SHA256}, "alice", []int{1, 0, 1, 0}},
		{Config{Width: 701, Depth: 4, Hash: SHA256}, "é", []int{140, 212, 384, 456}},
		{Config{Width: 2719, Depth: 4, Hash: SHA256}, "bob", []int{880, 2672, 2140, 936}},
		{Config{Width: 8192, Depth: 4, Hash: SHA256}, "bob", []int{649, 7561, 1993, 7369}},
		{Config{Width: 65536, Depth: 4, Seed: math.MaxUint64, Hash: SHA256}, "\xff", []int{8468, 4884, 7444, 51988}},
	} {
		s, _ := NewWith(v.config)
		for r, column := range v.columns {
			uassert.Equal(t, column, s.Index(v.key, r))
		}
	}
}

func TestAgainstExactCounts(t *testing.T) {
	for _, config := range []Config{{Width: 16, Depth: 3}, {Width: 131, Depth: 4, CounterBits: 16, Conservative: true}} {
		s, _ := NewWith(config)
		exact := map[string]int64{}
		for i := 1; i <= 400; i++ {
			key := strconv.Itoa(i * i % 61)
			s.AddN(key, int64(i))
			exact[key] += int64(i)
		}
		uassert.Equal(t, int64(400*401/2), s.Total())
		beyond := 0
		for key, count := range exact {
			uassert.True(t, s.Estimate(key) >= count, key)
			if s.Estimate(key) > count+s.ErrorBound() {
				beyond++
			}
		}
		uassert.True(t, beyond <= 1)
	}
}

func TestCountersSaturate(t *testing.T) {
	s := NewDefault()
	s.AddN("a", math.MaxInt64-1)
	s.AddN("a", 300)
	s.Merge(s)
	uassert.Equal(t, int64(math.MaxInt64), s.Estimate("a"))
	uassert.Equal(t, int64(math.MaxInt64), s.Row(0)[s.Index("a", 0)])

	narrow, _ := NewWith(Config{Width: 256, Depth: 4, CounterBits: 16})
	narrow.AddN("a", 70_000)
	narrow.AddN("b", 5)
	uassert.Equal(t, int64(70_005), narrow.Estimate("a"), "full counters yield to the total")
	uassert.Equal(t, int64(5), narrow.Estimate("b"))
}

func TestRefusals(cur realm, t *testing.T) {
	_, err := New(3, 4)
	uassert.ErrorIs(t, err, ErrBadWidth)
	_, err = New(4, 17)
	uassert.ErrorIs(t, err, ErrBadDepth)
	s := NewDefault()
	uassert.ErrorIs(t, s.AddN("a", 0), ErrBadCount)
	uassert.ErrorIs(t, s.Merge(nil), ErrShape)
	uassert.Equal(t, int64(0), s.Total())
	uassert.PanicsContains(t, cur, "New", func() { new(Sketch).Add("a") })
}
