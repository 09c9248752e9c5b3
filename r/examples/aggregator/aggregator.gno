// Package aggregator sums the sketches of several shard realms. A shard hands
// over its encoding as a string:
//
//	aggregator.Submit(cross(cur), string(sketch.Encode()))
//
// Whoever holds a *Sketch can change it, and whoever stores another realm's
// []byte grows that realm's storage. A string has neither problem.
//
// The checks here keep a shard from costing storage or breaking the sum. They
// cannot tell whether its counts are true, so name only realms that you trust.
package aggregator

import (
	"errors"
	"strconv"
	"strings"

	"gno.land/p/nt/bptree/v0"
	"gno.land/p/nt/markdown/sanitize/v0"
	"gno.land/p/sketch/countminsketch/v0"
)

const maxShards = 16

var (
	shards = bptree.NewBPTree32() // realm path → its latest *Sketch
	owner  address
)

func init(cur realm) { owner = cur.Previous().Address() }

// AddShard lets the realm at path submit. The owner pays for its sketch here.
func AddShard(cur realm, path string) {
	assertOwner(cur.Previous().Address())
	path = strings.ToLower(path) // as every realm's path is, with any address in it
	if !strings.HasPrefix(path, "gno.land/r/") || shards.Has(path) || shards.Size() == maxShards {
		panic("a shard must be a realm path that is not yet listed, and there can be 16")
	}
	shards.Set(path, countminsketch.NewDefault())
}

// RemoveShard drops a shard and its counts.
func RemoveShard(cur realm, path string) {
	assertOwner(cur.Previous().Address())
	if _, removed := shards.Remove(strings.ToLower(path)); !removed {
		panic("no such shard")
	}
}

// Submit replaces the calling shard's snapshot, so sending one twice counts it once.
func Submit(cur realm, snapshot string) {
	path := cur.Previous().PkgPath()
	if !shards.Has(path) {
		panic("only a listed shard realm may submit")
	}
	// A few bytes can describe megabytes. MergeEncoded refuses another shape
	// before it allocates anything, where Decode would take any.
	sketch := countminsketch.NewDefault()
	if err := sketch.MergeEncoded([]byte(snapshot)); errors.Is(err, countminsketch.ErrShape) {
		panic("a snapshot must come from countminsketch.NewDefault: 256 by 4, with no options")
	} else if err != nil {
		panic(err)
	}
	shards.Set(path, sketch)
}

// Estimate returns at least key's count over all shards. Summing their estimates
// is closer than merging their sketches, and far cheaper.
func Estimate(key string) (sum int64) {
	shards.Iterate("", "", func(_ string, sketch any) bool {
		if sum += sketch.(*countminsketch.Sketch).Estimate(key); sum < 0 {
			sum = 1<<63 - 1
		}
		return false
	})
	return sum
}

// Sum returns the merged sketch's encoding, for a further aggregator.
func Sum() string {
	sum := countminsketch.NewDefault()
	shards.Iterate("", "", func(_ string, sketch any) bool {
		if err := sum.Merge(sketch.(*countminsketch.Sketch)); err != nil {
			panic(err)
		}
		return false
	})
	return string(sum.Encode())
}

// Render lists the shards.
func Render(string) string {
	page := "# Aggregator\n\nOther realms, its shards, each count keys in a sketch and submit it here. " +
		"This realm then tells how often a key arrived at all of them.\n\n"
	if shards.Size() == 0 {
		page += "It has no shards yet. Its owner lists one with [AddShard](/r/sketch/examples/aggregator$help&func=AddShard), " +
			"and that realm can then call `Submit`.\n"
	}
	shards.Iterate("", "", func(path string, sketch any) bool {
		page += "- " + sanitize.InlineCode(path) + ": " + arrivals(sketch.(*countminsketch.Sketch).Total()) + "\n"
		return false
	})
	return page + footer
}

const footer = "\n---\n\nAn example of [countminsketch](/p/sketch/countminsketch/v0) · " +
	"[Source](/r/sketch/examples/aggregator$source&file=aggregator.gno)\n"

func arrivals(n int64) string {
	switch n {
	case 0:
		return "no arrivals yet"
	case 1:
		return "1 arrival"
	}
	return strconv.FormatInt(n, 10) + " arrivals"
}

func assertOwner(caller address) {
	if caller != owner {
		panic("only the owner may do this")
	}
}
