package tests

import (
	"strconv"
	"testing"

	"gno.land/p/nt/uassert/v0"
	"gno.land/p/sketch/bloom/monoid/v0"
	"gno.land/p/sketch/bloom/v0"
	seen "gno.land/p/sketch/bloom/window/v0"
	"gno.land/p/sketch/countminsketch/v0"
	counts "gno.land/p/sketch/countminsketch/window/v0"
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/hyperloglog/v0"
)

func TestDecodersRefuseOtherKinds(t *testing.T) {
	table := decaytopk.MustNew(4, 10)
	for i, data := range [][]byte{countminsketch.NewDefault().Encode(), bloom.NewDefault().Encode(), table.Encode(), hyperloglog.NewDefault().Encode(), nil} {
		_, err := countminsketch.Decode(data)
		uassert.Equal(t, i == 0, err == nil)
		_, err = bloom.Decode(data)
		uassert.Equal(t, i == 1, err == nil)
		_, err = decaytopk.Decode(data)
		uassert.Equal(t, i == 2, err == nil)
		_, err = hyperloglog.Decode(data)
		uassert.Equal(t, i == 3, err == nil)
	}
}

func TestSinglesAddUpToAFilter(t *testing.T) {
	m := monoid.MustNew(40, 0.01)
	f := bloom.MustNew(40, 0.01)
	union := m.Identity()
	for i := 0; i < 20; i++ { // sparse at first, and then dense
		f.Add(strconv.Itoa(i))
		union, _ = m.Combine(union, m.Single(strconv.Itoa(i)))
		uassert.True(t, monoid.Equal(f.Encode(), union))
	}
}

func TestAWindowIsAConservativeSketchWithinAPeriod(t *testing.T) {
	plain, _ := countminsketch.NewWith(countminsketch.Config{Width: 8, Depth: 3, Conservative: true})
	window := counts.MustNew(8, 3, 100)
	for i := 0; i < 100; i++ {
		key := strconv.Itoa(i * i % 41)
		plain.AddN(key, int64(1+i))
		window.AddN(key, int64(1+i), int64(i))
		uassert.Equal(t, plain.Estimate(key), window.Estimate(key, int64(i)))
	}
}

func TestWindowsShareTheirParentsErrors(t *testing.T) {
	_, err := counts.New(0, 1, 1)
	uassert.ErrorIs(t, err, countminsketch.ErrBadWidth)
	_, err = seen.New(1, 0, 1)
	uassert.ErrorIs(t, err, bloom.ErrBadFPR)
}
