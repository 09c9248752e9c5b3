package decaytopk

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestAgainstExactCounts(t *testing.T) {
	const capacity, halfLife, end = 10, 70, 300
	table, _ := New(capacity, halfLife)
	exact, total := map[string]float64{}, 0.0
	for height := 0; height < end; height++ {
		key, weight := strconv.Itoa(height*height%53%(1+height%23)), Scale*math.Exp2(float64(height-end)/halfLife)
		table.Add(key, int64(height))
		exact[key] += weight
		total += weight
	}
	_, evictions := table.Stats()
	uassert.True(t, evictions > 50)
	uassert.Equal(t, int64(math.Round(total)), table.Total(end))
	for key, count := range exact {
		entry := table.Estimate(key, end)
		uassert.True(t, float64(entry.Lower) <= count+1 && count <= float64(entry.Upper)+1, key)
		uassert.True(t, float64(entry.Upper-entry.Lower) <= total/capacity+1, key)
		uassert.True(t, entry.Lower > 0 || count <= total/capacity, key)
	}
}

// These are what the integer arithmetic gives, each within 2^-54 of the true
// power. Stored counters are sums of them.
func TestWeightVectors(t *testing.T) {
	table, _ := New(1, 10)
	uassert.Equal(t, uint64(one), table.growth(0))
	uassert.Equal(t, uint64(0x5a827999fcef3207), table.growth(5)) // √2 is 0x5a827999fcef3242
	table, _ = New(1, math.MaxInt64)
	uassert.True(t, 2*one-table.growth(math.MaxInt64-1) < 512)
}

func TestLongIdle(t *testing.T) {
	table, _ := New(2, 1)
	table.AddN("old", MaxCount, 0)
	uassert.Equal(t, 0, len(table.Top(2, 1<<40)))
	table.Add("old", math.MaxInt64)
	table.Add("old", 5) // counts as the latest height
	uassert.True(t, table.Estimate("old", 0) == Entry{Key: "old", Upper: 2000, Lower: 2000})
}

func TestRefusals(cur realm, t *testing.T) {
	_, err := New(MaxCapacity+1, 1)
	uassert.ErrorIs(t, err, ErrBadCapacity)
	table, _ := New(1, 1)
	_, err = table.Add(strings.Repeat("k", MaxKeyLen+1), 0)
	uassert.ErrorIs(t, err, ErrBadKey)
	_, err = table.AddN("k", 0, 0)
	uassert.ErrorIs(t, err, ErrBadCount)
	uassert.Equal(t, int64(0), table.Total(0))
	uassert.PanicsContains(t, cur, "New", func() { new(Table).Add("a", 0) })
}
