package bench

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"gnosketch/dev/lab"
	"gnosketch/go/bloom"
	"gnosketch/go/bloom/monoid"
	cms "gnosketch/go/countminsketch"
	topk "gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
)

// state is one way in which a structure can be filled. It is made in Go and sent
// as encodings, since adding millions of keys on chain would take hours.
type state struct {
	name   string
	pieces func(side string) [][]byte // each side has keys of its own
}

// evenKeys returns exactly that many keys for each page, since the dearest fills
// lie just on either side of a block's turning dense.
func evenKeys(side string, pages, each int, pageOf func(key string) int) (keys []string) {
	taken := make([]int, pages)
	for i := 0; len(keys) < pages*each; i++ {
		key := side + strconv.Itoa(i)
		if p := pageOf(key); taken[p] < each {
			taken[p]++
			keys = append(keys, key)
		}
	}
	return keys
}

func numberedKeys(side string, count int) []string {
	keys := make([]string, count)
	for i := range keys {
		keys[i] = side + strconv.Itoa(i)
	}
	return keys
}

// sketchStates start with the usual one: eight keys for each column, of weights to 200.
func sketchStates(config cms.Config) []state {
	// A key's columns are a multiple of the page count apart.
	probe, gap := must(cms.NewWith(config)), new(big.Int)
	for _, key := range numberedKeys("", 100) {
		gap.GCD(nil, nil, gap, big.NewInt(int64(probe.Index(key, 0)-probe.Index(key, config.Depth-1))))
	}
	pages := max(1, int(gap.Int64()))
	pageOf := func(key string) int { return probe.Index(key, 0) % pages }

	filled := func(name string, keysInAPage int, weight func(*rand.Rand) int64) state {
		return state{name, func(side string) (encoded [][]byte) {
			random, pieces := rand.New(rand.NewPCG(1, uint64(len(side)))), make([]*cms.Sketch, 1+config.Width*config.Depth/40_000)
			for i := range pieces {
				pieces[i] = must(cms.NewWith(config))
			}
			for _, key := range evenKeys(side, pages, keysInAPage, pageOf) {
				pieces[pageOf(key)%len(pieces)].AddN(key, weight(random))
			}
			for _, piece := range pieces {
				encoded = append(encoded, piece.Encode())
			}
			return encoded
		}}
	}
	upTo := func(most int64) func(*rand.Rand) int64 {
		return func(random *rand.Rand) int64 { return 1 + random.Int64N(most) }
	}
	full, sparse := 8*config.Width/pages, 40/config.Depth
	huge := int64(1<<62) / int64(8*config.Width)
	bitInEachByte := func(*rand.Rand) int64 { return 0x01010101010101 }
	return []state{
		filled("full", full, upTo(200)),
		filled("full, small counts", full, upTo(3)),
		filled("full, huge counts", full, upTo(huge)),
		filled("every counter at its maximum", full, func(*rand.Rand) int64 { return math.MaxInt64 }),
		filled("light, counts of 1", sparse, upTo(1)),
		filled("light", sparse, upTo(2000)),
		filled("light, huge counts", sparse, bitInEachByte),
		filled("just dense, huge counts", sparse+1, bitInEachByte),
		filled("an eighth full, huge counts", full/8, upTo(huge)),
	}
}

// filterStates start with the usual one: at capacity.
func filterStates(capacity int, encode func(*bloom.Filter) [][]byte) []state {
	m, header := monoid.MustNew(capacity, 0.01), len(bloom.MustNew(capacity, 0.01).Encode())
	pageOf := func(key string) int { return int(binary.BigEndian.Uint16(m.Single(key)[header:])) }
	filled := func(name string, keys func(side string) []string) state {
		return state{name, func(side string) [][]byte {
			f := bloom.MustNew(capacity, 0.01)
			for _, key := range keys(side) {
				f.Add(key)
			}
			return encode(f)
		}}
	}
	percent := func(name string, share int) state {
		return filled(name, func(side string) []string { return numberedKeys(side, max(1, capacity*share/100)) })
	}
	inEachPage := func(each int) state {
		return filled(fmt.Sprint(each, " keys a page"), func(side string) []string {
			last := 0
			for _, key := range numberedKeys("", 1+capacity/100) {
				last = max(last, pageOf(key))
			}
			return evenKeys(side, last+1, each, pageOf)
		})
	}
	return []state{percent("full", 100), inEachPage(5), inEachPage(6), percent("1% full", 1), percent("10% full", 10), percent("half full", 50), percent("twice full", 200)}
}

func inPieces(f *bloom.Filter) (pieces [][]byte) {
	for i, n := 0, 1+f.Bits()/8/400_000; i < n; i++ {
		pieces = append(pieces, must(f.EncodePiece(i, n)))
	}
	return pieces
}

func inChunks(f *bloom.Filter) [][]byte { return slices.Collect(slices.Chunk(f.Encode(), 400_000)) }

// tableStates start with the usual one: full of keys of 40 bytes, with its floors in use.
func tableStates(config topk.Config) []state {
	filled := func(name string, keys, length int) state {
		return state{name, func(side string) [][]byte {
			t := must(topk.NewWith(config))
			for i, key := range lab.Addresses(uint64(10+len(side)), keys) {
				n := int64(1)
				if i >= keys-config.Capacity { // the last take the places, well above the floors
					n = 50
				}
				must(t.AddN(strings.Repeat(key, 4)[:length], n, 0))
			}
			return [][]byte{t.Encode()}
		}}
	}
	return []state{
		filled("full", 8*config.Capacity, 40), filled("half full", (config.Capacity+1)/2, 40),
		filled("full, long keys", 8*config.Capacity, topk.MaxKeyLen),
	}
}

// distinctStates start with a light one, in which most new keys raise a register.
// Only those Adds write.
func distinctStates(precision int) []state {
	filled := func(name string, keys int) state {
		return state{name, func(side string) [][]byte {
			s := hyperloglog.MustNew(precision)
			for _, key := range numberedKeys(side, keys) {
				s.Add(key)
			}
			return [][]byte{s.Encode()}
		}}
	}
	registers := 1 << precision
	return []state{filled("light", registers/16), filled("1 key a register", registers), filled("10 keys a register", 10*registers)}
}
