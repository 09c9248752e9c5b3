package keycount

import (
	"math"
	"strconv"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestLeavesSplitAndJoin(t *testing.T) {
	c := New()
	for i := int64(1); i <= 450; i++ {
		uassert.NoError(t, c.Set(strconv.FormatInt(i, 10), i))
	}
	_, split := c.root.([]any)
	uassert.True(t, split)

	for i := int64(31); i <= 450; i++ {
		left, err := c.AddN(strconv.FormatInt(i, 10), -i)
		uassert.True(t, left == 0 && err == nil)
	}
	_, joined := c.root.(string)
	uassert.True(t, joined)
	uassert.Equal(t, 30, c.Len())
	uassert.True(t, c.Get("30") == 30 && c.Get("31") == 0)
}

// The only leaf has no neighbour to join.
func TestASmallTreeShrinksToNothing(t *testing.T) {
	c := New()
	for _, count := range []int64{1, 0} {
		for i := 0; i < 60; i++ {
			uassert.NoError(t, c.Set(strconv.Itoa(i), count))
		}
		uassert.Equal(t, 60*int(count), c.Len())
	}
}

func TestACountStaysInItsRange(t *testing.T) {
	c := New()
	uassert.NoError(t, c.Set("", math.MaxInt64))
	for _, n := range []int64{1, math.MaxInt64, math.MinInt64} {
		count, err := c.AddN("", n)
		uassert.ErrorIs(t, err, ErrRange)
		uassert.Equal(t, int64(math.MaxInt64), count)
	}
	_, err := c.AddN("absent", -1)
	uassert.ErrorIs(t, err, ErrRange)
	uassert.ErrorIs(t, c.Set("absent", -1), ErrRange)
	_, err = c.AddN("absent", 0)
	uassert.NoError(t, err)
	uassert.Equal(t, 1, c.Len())
}
