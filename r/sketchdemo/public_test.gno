package sketchdemo

import (
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// empty puts the realm back as it was deployed. The ring of recent keys is read
// only as far as the total.
func empty() {
	counts.Reset()
	seen.Reset()
	trending.Reset()
	distinct.Reset()
}

func shows(t *testing.T, path, want string) {
	page := Render(path)
	uassert.True(t, strings.Contains(page, want), path+" lacks "+want+":\n"+page)
}

func TestEmptyPages(cur realm, t *testing.T) {
	empty()
	shows(t, "", "No key has arrived yet")
	shows(t, "key?k=a", "**Never added.**")
	shows(t, "trending", "no key has arrived")
	shows(t, "collisions", "No recent or trending keys share a counter")
	shows(t, "rows", "| 31 | 0 | 0 |")
}

func TestAddAndRead(cur realm, t *testing.T) {
	empty()
	Add(cross(cur), "alice")
	AddMany(cross(cur), "alice", "bob")
	uassert.Equal(t, int64(2), Estimate("alice"))
	uassert.True(t, Contains("bob") && !Contains("carol"))
	uassert.Equal(t, "bob alice", strings.Join(knownKeys(ranking()), " "))
	shows(t, "", "**3 arrivals** of about **2 distinct keys**")
	shows(t, "key?k=alice", "**Added exactly 2 times.** It is trending at number 1, with a weight of 2.00.")
	column := counts.Index("alice", 0)
	shows(t, "rows?page="+strconv.Itoa(1+column/columnsPerPage), "| "+strconv.Itoa(column)+" | 2 |")
}

func TestCollisionsAreShown(cur realm, t *testing.T) {
	empty()
	shared, rival := cell{row: 2, column: counts.Index("alice", 2), counter: 2}, ""
	for i := 0; rival == ""; i++ {
		if key := "rival" + strconv.Itoa(i); counts.Index(key, shared.row) == shared.column {
			rival = key
		}
	}
	AddMany(cross(cur), "alice", rival)
	shows(t, "key?k=alice", describe(shared)+", shared with "+keyLink(rival)+"\n")
	for _, path := range []string{"", "collisions"} {
		shows(t, path, describe(shared)+", shared by "+keyLink(rival)+" and "+keyLink("alice")+"\n")
	}
}

func TestFadedKeys(cur realm, t *testing.T) {
	empty()
	Add(cross(cur), "alice")
	testing.SkipHeights(20 * halfLife)
	shows(t, "trending", "every arrival has faded")
	shows(t, "key?k=alice", "**Added exactly once.** It is not trending.")
}

func TestLimits(cur realm, t *testing.T) {
	const badKey, badBatch = "a key must be 1 to 128 bytes", "a batch must have 1 to 100 keys"
	Add(cross(cur), strings.Repeat("k", MaxKeyLen))
	uassert.AbortsWithMessage(t, cur, badKey, func() { Add(cross(cur), "") })
	uassert.AbortsWithMessage(t, cur, badKey, func() { Add(cross(cur), strings.Repeat("k", MaxKeyLen+1)) })
	uassert.AbortsWithMessage(t, cur, badBatch, func() { AddMany(cross(cur)) })
	uassert.AbortsWithMessage(t, cur, badBatch, func() { AddMany(cross(cur), make([]string, MaxBatch+1)...) })
}
