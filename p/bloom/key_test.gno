package bloom

import (
	"math"
	"strconv"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// The bits come from tests/native/reference_test.go. If they
// change, every stored filter loses keys.
func TestHashVectors(t *testing.T) {
	f := NewDefault()
	f.Add("alice")
	page := f.root3.([][]byte)[3] // page 15
	for _, bit := range []uint{8313, 21227, 17002, 12301, 18240, 21165, 4008} {
		uassert.Equal(t, byte(1), page[bit/8]>>(bit%8)&1)
	}
	uassert.Equal(t, 7, f.set)
}

func TestAgainstExactSet(t *testing.T) {
	f := MustNew(500, 0.05)
	for i := 0; i < 500; i++ {
		f.Add(strconv.Itoa(i))
	}
	falsePositives := 0
	for i := 0; i < 1500; i++ {
		if found := f.Contains(strconv.Itoa(i)); i < 500 {
			uassert.True(t, found && !f.Add(strconv.Itoa(i)))
		} else if found {
			falsePositives++
		}
	}
	uassert.True(t, 30 < falsePositives && falsePositives < 70, strconv.Itoa(falsePositives))
	uassert.True(t, math.Abs(f.FalsePositiveRate()-0.05) < 0.01)
	uassert.True(t, 475 < f.Count() && f.Count() < 525)
}

// Filters merge only if sizing gives them one shape, so it must not drift.
func TestShapes(t *testing.T) {
	for _, v := range []struct {
		capacity     int
		fpr          float64
		bits, hashes int
	}{
		{1, 0.01, 16, 7}, {1, MinFPR, 88, 40}, {100, 0.9, 48, 1}, {1000, 0.01, 9600, 7},
		{5000, 1e-6, 144640, 20}, {100_000, 0.01, 960648, 7}, {1_000_000, 0.005, 11048208, 8},
	} {
		f := MustNew(v.capacity, v.fpr)
		uassert.Equal(t, v.bits, f.Bits())
		uassert.Equal(t, v.hashes, f.Hashes())
	}
}

func TestRefusals(cur realm, t *testing.T) {
	_, err := New(math.MaxInt, 0.01)
	uassert.ErrorIs(t, err, ErrBadCapacity)
	_, err = New(10, math.NaN())
	uassert.ErrorIs(t, err, ErrBadFPR)
	uassert.ErrorIs(t, NewDefault().Merge(nil), ErrShape)
	uassert.PanicsContains(t, cur, "New", func() { new(Filter).Add("a") })
}
