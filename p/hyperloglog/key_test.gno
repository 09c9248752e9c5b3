package hyperloglog

import (
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// The registers and ranks come from a separate implementation of docs/encoding.md.
// If they change, a stored sketch counts every returning key again.
func TestHashVectors(t *testing.T) {
	for _, v := range []struct {
		key      string
		seed     uint64
		register int
		rank     byte
	}{
		{"alice", 0, 3165, 4}, {"alice", 7, 283, 2}, {"", 0, 3922, 1},
		{strings.Repeat("k", 64), 0, 1876, 1}, {strings.Repeat("k", 65), 0, 1909, 3},
	} {
		s, err := NewWith(Config{Precision: 12, Seed: v.seed})
		uassert.NoError(t, err)
		s.Add(v.key)
		uassert.Equal(t, v.rank, rootsOf(s)[v.register/2048].([]byte)[v.register%2048])
		uassert.Equal(t, int64(1), s.Count())
	}
}

func TestAgainstExactCount(t *testing.T) {
	s := MustNew(8)
	for i := 1; i <= 3000; i++ {
		s.Add(strconv.Itoa(i))
		s.Add(strconv.Itoa(1 + i/2))
		if i%100 == 0 {
			off := float64(s.Count())/float64(i) - 1
			uassert.True(t, off*off < 9*s.StandardError()*s.StandardError(), strconv.Itoa(i))
		}
	}
}

func TestEveryPrecision(t *testing.T) {
	for precision := MinPrecision; precision <= MaxPrecision; precision++ {
		s := MustNew(precision)
		uassert.Equal(t, int64(0), s.Count())
		s.Add("alice")
		s.Add("carol")
		uassert.Equal(t, int64(2), s.Count())
	}
}

func TestRefusals(cur realm, t *testing.T) {
	_, err := New(MaxPrecision + 1)
	uassert.ErrorIs(t, err, ErrBadPrecision)
	uassert.PanicsContains(t, cur, "precision must be", func() { MustNew(MinPrecision - 1) })

	zero := new(Sketch)
	uassert.PanicsContains(t, cur, "New", func() { zero.Add("a") })
	uassert.PanicsContains(t, cur, "New", func() { zero.Encode() })
	uassert.ErrorIs(t, zero.Merge(zero.Clone()), ErrShape)
	zero.Reset()
	uassert.Equal(t, int64(0), zero.Count())
}
