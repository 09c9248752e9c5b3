package bench

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"gnosketch/dev/lab"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/go/throttle"
)

const (
	fillBatch   = 5000
	limiterSalt = "\x00\x00\x00\x00\x00\x00\x00\x00" // for the seed 0
)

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
	keys := neighbours(limiterSalt, owing+5)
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
		setUp:  eachKey("s.Allow(key, 1)"),
		fill:   withKeys(owing, fillBatch),
		perKey: []Op{{"Allow, new caller", "s.Allow(key, height)"}, {"Allow, known caller", "s.Allow(key, height)"}, {"Remaining", "s.Remaining(key, height)"}},
		later:  []Op{{"Forgive", "s.Forgive(key)"}},
		whole:  []Op{copying[0], copying[1], {"SetConfig", retune("Limit++")}, {newPeriod, retune("Blocks++")}, {"Reset", "s.Reset()"}},
	}
}

const newPeriod = "SetConfig, new `Blocks`"

func (all results) newPeriodLine(tables Tables) {
	const keys = 100_000
	each := all.of(limiter(keys, keys)).Gas[newPeriod] / keys
	tables["new-period"] = fmt.Sprintf("At %s gas for each key that owes, a new `Blocks` stops fitting in a block at about %s keys.\n",
		number(each/100*100), number(3e9/each/10_000*10_000))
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
				bytes += r.setUp("load other", "", setOf(others).Encode()).Bytes
			}
			return bytes
		},
		perKey: []Op{{"Add", "s.Add(key)"}, {"Contains", "s.Contains(key)"}, {"Remove", "s.Remove(key)"}},
		whole:  copying, changing: []Op{merge, reset},
	}
}

func counts(keys int) Subject {
	return Subject{
		Package: "keycount", Shape: number(keys), imports: ours("keycount"), kind: "*x.Counts", new: Op{"New", "s = x.New()"},
		setUp: eachKey("s.Add(key)"), fill: withAddresses(keys, fillBatch),
		perKey: []Op{{"Add, new key", "s.Add(key)"}, {knownKey, "s.Add(key)"}, {readKey, "s.Get(key)"}, {"Set, to 0", "s.Set(key, 0)"}},
		whole:  []Op{copying[0], copying[1], {"Reset", "s.Reset()"}},
	}
}

type encodable interface{ Encode() []byte }

// exactKind is one of the structures that keep their keys in a tree.
type exactKind struct {
	Subject
	holding func(keys []string) encodable // makes one in Go
	remove  string                        // empty for the limiter, which neither shrinks nor has pieces
	salt    string
}

func exactKinds() []exactKind {
	return []exactKind{
		{Subject: set(0), holding: setOf, remove: "s.Remove(key)"},
		{Subject: counts(0), holding: countsOf, remove: "s.Set(key, 0)"},
		{Subject: limiter(1, 1), holding: limiterOf, salt: limiterSalt},
	}
}

var loadBlob = Op{"LoadPiece", checked("s.LoadPiece(0, 1, blob)") + "; blob = nil"}

// rig returns one that can decode a structure, and add and remove a key.
func (e exactKind) rig(l Bench, purpose string, more ...Op) *rig {
	ops := []Op{{"add", e.perKey[0].Code}, {"remove", e.remove}, appendBlob, decodeBlob}
	if e.remove != "" {
		ops = append(ops, loadBlob)
	}
	return l.rig(purpose+" "+e.Package, e.imports, e.kind, append(ops, more...)...)
}

func setOf(keys []string) encodable {
	s := keyset.New()
	for _, key := range keys {
		s.Add(key)
	}
	return s
}

func countsOf(keys []string) encodable {
	c := keycount.New()
	for _, key := range keys {
		must(c.Add(key))
	}
	return c
}

// limiterOf's callers all owe, so a new one searches its leaf for a place in vain.
func limiterOf(keys []string) encodable {
	l := throttle.MustNew(1, 1, 1_000_000)
	for _, key := range keys {
		l.Allow(key, 0)
	}
	return l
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
