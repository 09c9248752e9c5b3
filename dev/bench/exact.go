package bench

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"gnosketch/dev/lab"
	"gnosketch/go/keyset"
	"gnosketch/go/throttle"
)

const fillBatch = 5000

// limiter has room for some callers, and then that many who all owe.
func limiter(room, owing int) Subject {
	shape := number(owing)
	if room != owing {
		shape += ", room for " + number(room)
	}
	return limiterWith(shape, room, lab.Addresses(11, owing))
}

// neighbourLimiter's callers all miss the room that it was made with.
func neighbourLimiter(owing int) Subject {
	keys := neighbours(string(make([]byte, 8)), owing+5)
	s := limiterWith(number(owing)+" neighbours", owing, keys[:owing])
	s.keys = keys[owing:]
	return s
}

func limiterWith(shape string, room int, owing []string) Subject {
	retune := func(change string) string {
		return "config := s.Config(); config." + change + "; " + checked("s.SetConfig(config, height)")
	}
	return Subject{
		Package: "throttle", Shape: shape, imports: ours("throttle"), kind: "*x.Limiter", new: construct("New(%d, 20, 1_000_000)", room),
		setUp: eachKey("s.Allow(key, 1)"),
		fill: func(r *rig, side string) int64 {
			if side != "s" {
				return 0
			}
			return r.fill(owing, fillBatch)
		},
		perKey: []Op{{"Allow, new caller", "s.Allow(key, height)"}, {"Allow, known caller", "s.Allow(key, height)"}, {"Remaining", "s.Remaining(key, height)"}},
		later:  []Op{{"Forgive", "s.Forgive(key)"}},
		whole:  []Op{copying[0], copying[1], {"SetConfig", retune("Limit++")}, {newPeriod, retune("Blocks++")}, {"Reset", "s.Reset()"}},
	}
}

const newPeriod = "SetConfig, new `Blocks`"

func (all results) newPeriodLine(tables Tables) {
	const keys = 100_000
	each := all["throttle "+number(keys)].Gas[newPeriod] / keys
	tables["new-period"] = fmt.Sprintf("At %s gas for each key that owes, a new `Blocks` stops fitting in a block at about %s keys.\n",
		number(each/100*100), number(3e9/each/10_000*10_000))
}

func treeLimiter(callers int) Subject {
	return Subject{
		Package: "buckets", Shape: number(callers), imports: baseline("buckets"), kind: "*x.Limiter", new: construct("New(20, 1_000_000)"),
		setUp: eachKey("s.Allow(key, 1)"), fill: withAddresses(callers, 1000), perKey: limiter(1, 1).perKey[:2],
	}
}

func set(count int) Subject { return setWith(number(count), lab.Addresses(11, count)) }

func neighbourSet(count int) Subject {
	keys := neighbours("", count+5)
	s := setWith(number(count)+" neighbours", keys[:count])
	s.keys = keys[count:]
	return s
}

// setWith grows s key by key, and loads as many other keys into other.
func setWith(shape string, keys []string) Subject {
	return Subject{
		Package: "keyset", Shape: shape, imports: ours("keyset"), kind: "*x.Set", new: Op{"New", "s = x.New()"},
		setUp: append(eachKey("s.Add(key)"), loading("%s.MergeEncoded(data)")...),
		fill: func(r *rig, side string) (bytes int64) {
			if side == "s" {
				return r.fill(keys, fillBatch)
			}
			for others := range slices.Chunk(lab.Addresses(12, len(keys)), 25_000) {
				bytes += r.setUp("load other", "", encodedSet(others)).Bytes
			}
			return bytes
		},
		perKey: []Op{{"Add", "s.Add(key)"}, {"Contains", "s.Contains(key)"}, {"Remove", "s.Remove(key)"}},
		whole:  copying, changing: []Op{merge, reset},
	}
}

func encodedSet(keys []string) []byte {
	s := keyset.New()
	for _, key := range keys {
		s.Add(key)
	}
	return s.Encode()
}

func treeSet(count int) Subject {
	s := tree(count)
	s.Package, s.setUp = "members", eachKey("s.Set(key, true)")
	s.perKey = []Op{{"Add", "s.Set(key, true)"}, {"Contains", "s.Has(key)"}, {"Remove", "s.Remove(key)"}}
	return s
}

// neighbours returns keys of 40 bytes whose salted digests start with the same
// byte, in the order of those. So each arrives at the same edge of a tree.
func neighbours(salt string, count int) (keys []string) {
	input, byDigest := fmt.Appendf(nil, "%s%40s", salt, ""), map[string]string{}
	for i := uint64(0); len(byDigest) < count; i++ {
		binary.BigEndian.PutUint64(input[len(salt):], i&0x0f0f0f0f|i&0xf0f0f0f0<<28|0x4040404040404040)
		if sum := sha256.Sum256(input); sum[0] == 0 {
			byDigest[string(sum[:])] = string(input[len(salt):])
		}
	}
	for _, digest := range slices.Sorted(maps.Keys(byDigest)) {
		keys = append(keys, byDigest[digest])
	}
	return keys
}

// Decode fills every node of a tree that has one of these numbers of keys.
const (
	fullLeaf   = 320
	fullBranch = 12 * fullLeaf
)

func (l Bench) splittingTable(tables Tables) {
	row := tables.add("splitting", "Keys", "`keyset`: Add", "`throttle`: Allow")
	for _, count := range []int{fullLeaf, fullBranch, 12 * fullBranch, 3 * 12 * fullBranch} {
		add, allow := l.splittingGas(count)
		row(number(count), millions(add), millions(allow))
	}
}

// splittingGas measures a new key whose leaf and branches are all full. The
// limiter first searches that leaf for a place, in vain.
func (l Bench) splittingGas(count int) (add, allow int64) {
	keys, crowd := lab.Addresses(11, count), throttle.MustNew(1, 1, 1_000_000)
	for _, key := range keys {
		crowd.Allow(key, 0)
	}
	dearest := func(s Subject, encoding []byte) (gas int64) {
		r := l.rig(fmt.Sprint("splitting ", s.Package, count), s.imports, s.kind, s.perKey[0], appendBlob, decodeBlob)
		if !r.decode(encoding) {
			panic("Decode does not fit in a block")
		}
		return r.setUp(s.perKey[0].Name, lab.Addresses(1, 1)[0], nil).Gas
	}
	return dearest(set(0), encodedSet(keys)), dearest(limiter(1, 1), crowd.Encode())
}
