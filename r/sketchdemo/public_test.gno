package sketchdemo

import (
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestEmptyPages(t *testing.T) {
	for path, want := range map[string]string{
		"":           "Nothing is trending",
		"key?k=a":    "**Estimate: 0.** That is exact.",
		"collisions": "No known keys share a counter",
		"rows":       "| 31 | 0 | 0 | 0 | 0 |",
	} {
		uassert.True(t, strings.Contains(Render(path), want), path)
	}
}

func TestAddAndRead(cur realm, t *testing.T) {
	Add(cross(cur), "alice")
	AddMany(cross(cur), "alice", "bob")
	uassert.Equal(t, int64(2), Estimate("alice"))
	uassert.True(t, Contains("bob") && !Contains("carol"))
	uassert.Equal(t, "bob alice", strings.Join(knownKeys(), " "))
	uassert.True(t, strings.Contains(Render("key?k=alice"), "| **Row 0, column 87 holds 2** (least) | no known key |"))
	uassert.True(t, strings.Contains(Render("rows?page=3"), "| 87 | 2 | 0 | 0 | 0 |"))
}

func TestCollisionsAreShown(cur realm, t *testing.T) {
	rival := ""
	for i := 0; rival == ""; i++ {
		if key := "rival" + strconv.Itoa(i); counts.Index(key, 2) == counts.Index("alice", 2) {
			rival = key
		}
	}
	Add(cross(cur), rival)
	uassert.True(t, strings.Contains(Render("key?k=alice"), "| Row 2, column 215 holds 3 | "+keyLink(rival)+" |"))
	for _, path := range []string{"", "collisions"} {
		uassert.True(t, strings.Contains(Render(path), "| Row 2, column 215 holds 3 | "+keyLink(rival)+" and "+keyLink("alice")+" |"), path)
	}
}

func TestLimits(cur realm, t *testing.T) {
	const badKey, badBatch = "a key must be 1 to 128 bytes", "a batch must have 1 to 100 keys"
	Add(cross(cur), strings.Repeat("k", MaxKeyLen))
	uassert.AbortsWithMessage(t, cur, badKey, func() { Add(cross(cur), "") })
	uassert.AbortsWithMessage(t, cur, badKey, func() { Add(cross(cur), strings.Repeat("k", MaxKeyLen+1)) })
	uassert.AbortsWithMessage(t, cur, badBatch, func() { AddMany(cross(cur)) })
	uassert.AbortsWithMessage(t, cur, badBatch, func() { AddMany(cross(cur), make([]string, MaxBatch+1)...) })
}
