package throttle

import (
	"encoding/hex"
	"math"
	"strconv"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestACrowdOutgrowsItsRoom(t *testing.T) {
	l := MustNew(4, 1, 1000)
	for _, want := range []bool{true, false} {
		for i := 0; i < 700; i++ {
			uassert.Equal(t, want, l.Allow(strconv.Itoa(i), 5))
		}
	}
	uassert.Equal(t, 700, l.Len())
	uassert.Equal(t, int64(695), l.Overflows())
}

func TestANewKeyTakesThePlaceOfOneThatHasPaid(t *testing.T) {
	l := MustNew(2, 1, 10)
	uassert.True(t, l.Allow("a", 0) && l.Allow("b", 5) && l.Allow("a", 10))
	uassert.True(t, l.Allow("a", 20) && l.Allow("c", 20))
	uassert.Equal(t, int64(0), l.Overflows())

	uassert.True(t, l.Allow("d", 20))
	uassert.Equal(t, int64(1), l.Overflows())
	uassert.False(t, l.Allow("a", 29) || l.Allow("c", 29) || l.Allow("d", 29))

	l.Forgive("c")
	l.Forgive("never seen")
	uassert.Equal(t, 2, l.Len())
	uassert.True(t, l.Allow("e", 29))
	uassert.Equal(t, int64(1), l.Overflows())
}

func TestOneWrongHeightFreesNoPlace(t *testing.T) {
	l := MustNew(1, 1, 10)
	uassert.True(t, l.Allow("a", 5) && l.Allow("wrong", 1<<40) && l.Allow("b", 6))
	uassert.False(t, l.Allow("a", 7) || l.Allow("b", 7))
}

func TestANewPeriodKeepsWhatWasUsed(t *testing.T) {
	l := MustNew(10, 3, 7)
	l.AllowN("a", 3, 100) // at height 101 it has used 18/7 calls
	uassert.NoError(t, l.SetConfig(Config{Callers: 10, Limit: 1, Blocks: 10, Burst: 3}, 101))
	uassert.Equal(t, int64(6), l.RetryAfter("a", 1, 101))
	uassert.Equal(t, int64(26), l.RetryAfter("a", 3, 101))
	uassert.ErrorIs(t, l.SetConfig(Config{Callers: 10, Limit: 1, Blocks: 10, Seed: 1}, 101), ErrBadSeed)
}

// The bytes come from a separate implementation of docs/encoding.md.
func TestGoldenEncoding(t *testing.T) {
	const golden = "67736c02800214e80714000000640001d6cead1bce57e704ac1e82d20000000000000bb8"
	l := MustNew(256, 20, 1000)
	l.Allow("alice", 100)
	uassert.Equal(t, golden, hex.EncodeToString(l.Encode()))

	data, _ := hex.DecodeString(golden)
	decoded, err := Decode(data)
	uassert.NoError(t, err)
	uassert.Equal(t, int64(19), decoded.Remaining("alice", 149))
	_, err = Decode(data[:len(data)-1])
	uassert.ErrorIs(t, err, ErrCorrupt)
}

func TestExtremes(t *testing.T) {
	l := MustNew(1, MaxLimit, MaxLimit)
	last := int64(maxTime / MaxLimit)
	uassert.True(t, l.AllowN("a", MaxLimit, last))
	uassert.Equal(t, last+MaxLimit, l.RetryAfter("a", MaxLimit, math.MinInt64))
	uassert.False(t, l.Allow("a", 0) || l.Allow("b", last+1) || l.Allow("b", math.MaxInt64))
	uassert.Equal(t, int64(-1), l.RetryAfter("b", 1, math.MaxInt64))
	uassert.False(t, l.AllowN("b", math.MaxInt64, 0) || l.AllowN("b", math.MinInt64, 0) || l.AllowN("b", 0, 0))
	uassert.True(t, l.AllowN("b", MaxLimit, math.MinInt64))
	uassert.Equal(t, int64(1), l.Remaining("b", 1))
}

func TestRefusals(cur realm, t *testing.T) {
	_, err := New(MaxCallers+1, 1, 1)
	uassert.ErrorIs(t, err, ErrBadCallers)
	uassert.PanicsContains(t, cur, "limit must be", func() { MustNew(1, 0, 1) })

	zero := new(Limiter)
	uassert.PanicsContains(t, cur, "New", func() { zero.Allow("a", 1) })
	uassert.PanicsContains(t, cur, "New", func() { zero.Forgive("a") })
	uassert.PanicsContains(t, cur, "New", func() { zero.Encode() })
	uassert.Equal(t, int64(0), zero.Remaining("a", 1))
	uassert.Equal(t, int64(-1), zero.RetryAfter("a", 1, 1))
}
