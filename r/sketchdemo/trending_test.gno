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
	crowd("regular", tableCapacity, 4)
	crowd("newcomer", 1, 4) // which leaves a key of that weight without a place
	arrive("ahead", 6)
	arrive("close", 5) // so near the least weight of a leader that rounding can tip it over
	for i := 0; i < 8; i++ {
		keys := strings.Join(listed(), " ")
		uassert.True(t, keys == "ahead", keys) // Equal takes minutes to compare a long list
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

func TestNoKeyLeadsItsEquals(t *testing.T) {
	for _, c := range []struct{ blocks, times int }{{1, 1}, {4, 1}, {4, 2}, {4, 50}} {
		empty()
		for block := 0; block < c.blocks; block++ {
			crowd("block"+strconv.Itoa(block)+"-", 80, int64(c.times))
			testing.SkipHeights(3)
		}
		uassert.Equal(t, 0, len(listed()), strconv.Itoa(80*c.blocks)+" keys that each came "+strconv.Itoa(c.times)+" times")
		shows(t, "trending", "no key stands out")
	}
}

func TestAKeysPageSaysWhyItIsNotTrending(t *testing.T) {
	empty()
	arrive("faded", 3)
	testing.SkipHeights(10 * halfLife)
	arrive("once", 1)
	shows(t, "key?k=faded", "Its weight has faded away.")
	shows(t, "key?k=once", "It is too light. It weighs 1.00, and must surely weigh a quarter more than any single arrival.")

	crowd("regular", tableCapacity, 8)
	arrive("regular0", 1)
	crowd("newcomer", 1, 8)
	shows(t, "key?k=once", "It has no place in the top-k table")
	shows(t, "key?k=regular0", "It is not far enough ahead of the keys without a place in the table. It weighs 9.00, and must surely weigh a quarter more than any of those, which weigh at most 8.0")

	arrive("returner", 7) // too little for a place, so the table cannot tell whose these were
	arrive("returner", 12)
	shows(t, "key?k=returner", "Its weight is too uncertain to rank, at 12.00 to 19.")

	crowd("leader", 32, 40)
	arrive("runner-up", 30)
	shows(t, "key?k=runner-up", "The list ends at 32 keys, and they all rank above it.")
	shows(t, "key?k=leader0", "It is trending at number")
}
