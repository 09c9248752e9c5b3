package bench

import (
	"fmt"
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

// limiter has room for that many callers, who all owe.
func limiter(callers int) Subject {
	retune := func(change string) string {
		return "config := s.Config(); config." + change + "; " + checked("s.SetConfig(config, height)")
	}
	return Subject{
		Package: "throttle", Shape: number(callers), imports: ours("throttle"), kind: "*x.Limiter", new: construct("New(%d, 20, 1_000_000)", callers),
		setUp:  eachKey("s.Allow(key, 1)"),
		fill:   withAddresses(callers, fillBatch),
		perKey: []Op{{"Allow, new caller", "s.Allow(key, height)"}, {"Allow, known caller", "s.Allow(key, height)"}, {"Remaining", "s.Remaining(key, height)"}},
		later:  []Op{{"Forgive", "s.Forgive(key)"}},
		whole:  []Op{copying[0], copying[1], {"SetConfig", retune("Limit++")}, {newPeriod, retune("Blocks++")}, {"Reset", "s.Reset()"}},
	}
}

const newPeriod = "SetConfig, new `Blocks`"

func (all results) newPeriodLine(tables Tables) {
	const keys = 100_000
	each := all.of(limiter(keys)).Gas[newPeriod] / keys
	tables["new-period"] = fmt.Sprintf("At %s gas for each key that owes, a new `Blocks` stops fitting in a block at about %s keys.\n",
		number(each/100*100), number(3e9/each/10_000*10_000))
}

// set grows s key by key, and loads as many other keys into other.
func set(count int) Subject {
	return Subject{
		Package: "keyset", Shape: number(count), imports: ours("keyset"), kind: "*x.Set", new: Op{"New", "s = x.New()"},
		setUp: append(eachKey("s.Add(key)"), loading("%s.MergeEncoded(data)")...),
		fill: func(r *rig, side string) (bytes int64) {
			if side == "s" {
				return r.fill(lab.Addresses(11, count), fillBatch)
			}
			for others := range slices.Chunk(lab.Addresses(12, count), 25_000) {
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

func piece(structure encodable, i, n int) []byte {
	return must(structure.(interface {
		EncodePiece(i, n int) ([]byte, error)
	}).EncodePiece(i, n))
}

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
		{Subject: limiter(1), holding: limiterOf, salt: limiterSalt},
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
