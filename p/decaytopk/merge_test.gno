package decaytopk

import (
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestMergeCloneReset(t *testing.T) {
	left, _ := NewWith(Config{Capacity: 2, HalfLife: 10, Plain: true})
	right := left.Clone()
	left.AddN("a", 8, 0)
	left.AddN("b", 2, 0)
	right.AddN("c", 1, 10)
	right.AddN("a", 2, 10)
	right.AddN("d", 2, 10) // evicts c, so any key that right lacks may have had 1

	uassert.NoError(t, left.Merge(right))
	top := left.Top(2, 10)
	uassert.True(t, top[0] == Entry{Key: "a", Upper: 6000, Lower: 6000})
	uassert.True(t, top[1] == Entry{Key: "d", Upper: 3000, Lower: 2000})
	uassert.True(t, left.Estimate("b", 10) == Entry{Key: "b", Upper: 2000})

	clone := left.Clone()
	left.Reset()
	uassert.Equal(t, int64(0), left.Total(10))
	uassert.Equal(t, int64(10_000), clone.Total(10))
}
