package sketchdemo

import (
	"chain/runtime"
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// crowd gives the table count new keys, each that many times.
func crowd(prefix string, count int, times int64) {
	for i := 0; i < count; i++ {
		arrive(prefix+strconv.Itoa(i), times)
	}
}

// arrive is Add that many times, without its event and its list of recent keys.
func arrive(key string, times int64) {
	trending.AddN(key, times, runtime.ChainHeight())
	counts.AddN(key, times)
	seen.Add(key)
}

// listed returns the trending keys.
func listed() (keys []string) {
	for _, link := range strings.Split(Render("trending"), "key?k=")[1:] {
		keys = append(keys, link[:strings.IndexByte(link, ')')])
	}
	return keys
}

func TestLeadersKeepTheTablesOrder(t *testing.T) {
	empty()
	for i := 1; i <= 40; i++ {
		arrive("key"+strconv.Itoa(i), int64(i))
	}
	var want []string
	for _, e := range trending.Top(32, runtime.ChainHeight()) {
		want = append(want, e.Key)
	}
	uassert.Equal(t, strings.Join(want, " "), strings.Join(listed(), " "))
}

// The weight that would make a key trend moves with each arrival, so no page names one.
func TestNoWeightIsPromised(t *testing.T) {
	empty()
	crowd("regular", tableCapacity+100, 5)
	arrive("kiwi", 5)
	shows(t, "key?k=kiwi", "It is not among the")
	for _, path := range []string{"", "trending", "key?k=kiwi"} {
		uassert.False(t, strings.Contains(Render(path), "now needs"), path)
	}
	arrive("kiwi", 20)
	uassert.Equal(t, "kiwi", listed()[0])
}

func TestOnlyAnArrivalStartsATrend(t *testing.T) {
	empty()
	crowd("regular", tableCapacity+100, 5)
	crowd("newcomer", 60, 1) // some inherit enough to win a place
	testing.SkipHeights(1)
	arrive("close", 5) // ahead by so little that rounding can hide it
	for i := 0; i < 8; i++ {
		keys := strings.Join(listed(), " ")
		uassert.True(t, keys == "close", keys) // Equal takes minutes to compare a long list
		testing.SkipHeights(halfLife/2 + 7)
	}
}

func TestKeysSeenOnceDoNotLeadOneSeenTwice(t *testing.T) {
	empty()
	arrive("twice", 2)
	crowd("early", tableCapacity+100, 1)
	testing.SkipHeights(20)
	crowd("late", 40, 1)
	first := trending.Top(1, runtime.ChainHeight())[0].Key
	uassert.True(t, strings.HasPrefix(first, "late"), "no key inherited enough to lead the table")
	uassert.Equal(t, "twice", listed()[0])
}
