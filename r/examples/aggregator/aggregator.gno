// Package aggregator sums the sketches of several shard realms. A shard hands
// over bytes, since whoever holds a *Sketch can change it:
//
//	aggregator.Submit(cross(cur), sketch.Encode())
//
// The checks here keep a shard from costing storage or breaking the sum. They
// cannot tell whether its counts are true, so name only realms that you trust.
package aggregator

import (
	"strconv"
	"strings"

	"gno.land/p/nt/bptree/v0"
	"gno.land/p/nt/markdown/sanitize/v0"
	"gno.land/p/sketch/countminsketch/v0"
)

const maxShards = 16

var (
	shape  = countminsketch.Config{Width: 256, Depth: 4, CounterBits: 64} // as NewDefault makes
	shards = bptree.NewBPTree32()                                         // realm path → its latest *Sketch
	owner  address
)

func init(cur realm) { owner = cur.Previous().Address() }

// AddShard lets the realm at path submit.
func AddShard(cur realm, path string) {
	assertOwner(cur.Previous().Address())
	if !strings.HasPrefix(path, "gno.land/r/") || shards.Has(path) || shards.Size() == maxShards {
		panic("a shard must be a realm path that is not yet listed, and there can be 16")
	}
	shards.Set(path, &countminsketch.Sketch{})
}

// RemoveShard drops a shard and its counts.
func RemoveShard(cur realm, path string) {
	assertOwner(cur.Previous().Address())
	if _, removed := shards.Remove(path); !removed {
		panic("no such shard")
	}
}

// Submit replaces the calling shard's snapshot, so sending one twice counts it once.
func Submit(cur realm, snapshot []byte) {
	path := cur.Previous().PkgPath()
	if !shards.Has(path) {
		panic("only a listed shard realm may submit")
	}
	// A few bytes can describe megabytes, so the shape comes first.
	config, err := countminsketch.DecodeConfig(snapshot)
	if err != nil {
		panic(err)
	}
	if config != shape {
		panic("a snapshot must be 256 by 4, with no options")
	}
	sketch, err := countminsketch.Decode(snapshot)
	if err != nil {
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

// Sum returns the merged sketch as bytes, for a further aggregator.
func Sum() []byte {
	sum, _ := countminsketch.NewWith(shape)
	shards.Iterate("", "", func(_ string, sketch any) bool {
		if sketch := sketch.(*countminsketch.Sketch); sketch.Total() > 0 {
			sum.Merge(sketch) // Submit has checked the shape
		}
		return false
	})
	return sum.Encode()
}

// Render lists the shards.
func Render(string) string {
	page := "# Aggregator\n\nIt sums the sketches that these realms submit. Shards: " + strconv.Itoa(shards.Size()) + ".\n\n"
	shards.Iterate("", "", func(path string, sketch any) bool {
		total := sketch.(*countminsketch.Sketch).Total()
		page += "- " + sanitize.InlineCode(path) + ": " + strconv.FormatInt(total, 10) + " arrivals\n"
		return false
	})
	return page
}

func assertOwner(caller address) {
	if caller != owner {
		panic("only the owner may do this")
	}
}
