package bloom

import (
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func holding(keys ...string) *Filter {
	f := MustNew(10_000, 0.01)
	for _, key := range keys {
		f.Add(key)
	}
	return f
}

func TestMergeIntersectCloneReset(t *testing.T) {
	f := holding("a", "b")
	clone := f.Clone()
	uassert.NoError(t, f.Merge(holding("b", "c")))
	uassert.NoError(t, f.MergeEncoded(holding("e").Encode()))
	uassert.True(t, f.Equal(holding("e", "c", "b", "a")))
	uassert.NoError(t, f.Intersect(holding("c", "d")))
	uassert.True(t, f.Equal(holding("c")))

	f.Reset()
	f.Add("a")
	uassert.True(t, f.Equal(holding("a")))
	uassert.True(t, clone.Equal(holding("a", "b")))
}
