package throttle

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// crowded returns one group with every slot taken. Key i owes i+1 calls of 100.
func crowded() *Limiter {
	l := MustNew(1, 100, 1000)
	for i := 0; i < 32; i++ {
		l.AllowN(strconv.Itoa(i), int64(i+1), 0)
	}
	return l
}

// The fingerprints and groups come from a separate implementation of the hash.
func TestHashVectors(t *testing.T) {
	for _, v := range []struct {
		key, fingerprint string
		seed             uint64
		group            int
	}{
		{"alice", "\xc5\xd1\x55\x6d", 0, 12}, {"alice", "\x11\xb7\x43\x08", 7, 10},
		{strings.Repeat("k", 64), "\x75\x4e\x45\x8b", 0, 11}, {strings.Repeat("k", 65), "\x77\x52\x31\x34", 0, 4},
	} {
		l, err := NewWith(Config{Callers: 256, Limit: 2, Blocks: 7, Seed: v.seed})
		uassert.NoError(t, err)
		l.Allow(v.key, 128)
		page := []any{l.root0, l.root1, l.root2, l.root3}[v.group/4].([]byte)
		uassert.Equal(t, "\x00\x00\x00\x00\x00\x00\x01\x07"+v.fingerprint, string(page[v.group%4*groupSize:][:slotSize]))
	}
}

func TestSlotsStayInOrder(t *testing.T) {
	l, floor := MustNew(1, 5, 300), ""
	for i := 0; i < 300; i++ {
		if key := strconv.Itoa(i * i % 97); i%11 == 10 {
			l.Forgive(key)
		} else {
			l.AllowN(key, int64(1+i%3), int64(i))
		}
		group := string(l.root0.([]byte))
		for at := slotSize; at < floorAt; at += slotSize {
			if group[at-slotSize:at] < group[at:at+slotSize] {
				t.Fatalf("step %d: slot %d is out of order", i, at/slotSize)
			}
		}
		uassert.True(t, group[floorAt:] >= floor, "the floor fell")
		floor = group[floorAt:]
	}
	uassert.True(t, l.Overflows() > 0)
}

func TestAnEvictedKeyStillOwes(t *testing.T) {
	l := crowded()
	uassert.Equal(t, int64(100), l.Remaining("new", 0))
	uassert.Equal(t, int64(0), l.Overflows())

	uassert.True(t, l.AllowN("new", 50, 0))
	uassert.Equal(t, int64(1), l.Overflows())
	uassert.Equal(t, int64(99), l.Remaining("0", 0))
	uassert.Equal(t, int64(99), l.Remaining("stranger", 0))

	// By height 20, key 1 has paid its two calls, so its slot is free to take.
	uassert.True(t, l.AllowN("later", 50, 20))
	uassert.Equal(t, int64(1), l.Overflows())

	l.Reset()
	uassert.Equal(t, int64(0), l.Overflows())
	uassert.True(t, l.AllowN("new", 100, 0) && l.AllowN("31", 100, 0))
}

func TestForgiveUnderARaisedFloor(t *testing.T) {
	l := crowded()
	l.AllowN("new", 50, 0) // evicts key 0
	l.Forgive("0")         // evicts key 1
	l.Forgive("31")
	for key, want := range map[string]int64{"0": 100, "31": 100, "1": 98, "stranger": 98, "30": 69, "new": 50} {
		uassert.Equal(t, want, l.Remaining(key, 0), key)
	}
	uassert.Equal(t, int64(2), l.Overflows())
}

func TestForgiveEvictsNobodyForNothing(t *testing.T) {
	l := crowded()
	l.Forgive("never seen")
	uassert.Equal(t, int64(100), l.Remaining("stranger", 0))

	l.Reset()
	l.Forgive("31")
	uassert.Equal(t, "\x00", l.flags)
}

// These two keys have one fingerprint. Each is charged for both.
func TestKeysThatCollideShareABucket(t *testing.T) {
	l := MustNew(1, 5, 100)
	uassert.True(t, l.AllowN("48442", 3, 0) && l.AllowN("94092", 2, 0))
	uassert.False(t, l.Allow("48442", 0) || l.Allow("94092", 0))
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
	uassert.Equal(t, int64(0), zero.Remaining("a", 1))
	uassert.Equal(t, int64(-1), zero.RetryAfter("a", 1, 1))
}
