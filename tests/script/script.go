// Package script makes seeded random calls on every structure, and writes down
// each result.
//
// It keeps to the language that Go and gno share. The tests run it as Go, deploy
// the same files with their imports moved, and compare the two transcripts.
package script

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"gnosketch/go/bloom"
	"gnosketch/go/bloom/monoid"
	seenwindow "gnosketch/go/bloom/window"
	"gnosketch/go/countminsketch"
	countwindow "gnosketch/go/countminsketch/window"
	"gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/go/throttle"
)

// Script holds the structures. Those that merge come in pairs of one shape.
type Script struct {
	random uint64
	height int64
	lines  string

	sketches []*countminsketch.Sketch
	filters  []*bloom.Filter
	monoids  []monoid.Monoid // one for each pair of filters
	tables   []*decaytopk.Table
	distinct []*hyperloglog.Sketch
	counts   []*countwindow.Sketch
	seen     []*seenwindow.Filter
	limiters []*throttle.Limiter
	sets     []*keyset.Set
	tallies  []*keycount.Counts
}

// New returns a script whose shapes cover both hashes, each option, and one
// page, a few and a directory of them.
func New(seed uint64) *Script {
	s := &Script{random: seed, sets: []*keyset.Set{keyset.New(), keyset.New()}, tallies: []*keycount.Counts{keycount.New(), keycount.New()}}
	for _, config := range []countminsketch.Config{
		{Width: 7, Depth: 3, CounterBits: 16},
		{Width: 256, Depth: 4, Hash: countminsketch.SHA256, Seed: s.next()},
		{Width: 3001, Depth: 2, CounterBits: 32, Conservative: true, Seed: s.next()},
	} {
		sketch, err := countminsketch.NewWith(config)
		check(err)
		s.sketches = append(s.sketches, sketch, sketch.Clone())
	}
	for _, config := range []bloom.Config{
		{Capacity: 20, FPR: 0.1},
		{Capacity: 2000, FPR: 0.01, Hash: bloom.SHA256, Seed: s.next()},
		{Capacity: 8000, FPR: 1e-6, Seed: s.next()},
	} {
		filter, err := bloom.NewWith(config)
		check(err)
		m, err := monoid.NewWith(config)
		check(err)
		s.filters, s.monoids = append(s.filters, filter, filter.Clone()), append(s.monoids, m)
	}
	for _, capacity := range []int{4, 40} {
		plain, err := decaytopk.NewWith(decaytopk.Config{Capacity: capacity, HalfLife: 70, Plain: true})
		check(err)
		s.tables = append(s.tables, plain, decaytopk.MustNew(capacity, 70))
	}
	for _, precision := range []int{4, 9, 15} {
		sketch, err := hyperloglog.NewWith(hyperloglog.Config{Precision: precision, Seed: s.next()})
		check(err)
		s.distinct = append(s.distinct, sketch, sketch.Clone())
	}
	for _, hash := range []int{bloom.FNV1a, bloom.SHA256} {
		counts, err := countwindow.NewWith(countwindow.Config{Width: 9 + 2000*hash, Depth: 3, Blocks: 200, Seed: s.next(), Hash: hash})
		check(err)
		seen, err := seenwindow.NewWith(seenwindow.Config{Capacity: 9 + 20_000*hash, FPR: 0.05, Blocks: 200, Seed: s.next(), Hash: hash})
		check(err)
		s.counts, s.seen = append(s.counts, counts), append(s.seen, seen)
	}
	for _, callers := range []int{1, 4000} {
		limiter, err := throttle.NewWith(throttle.Config{Callers: callers, Limit: 7, Blocks: 3000, Burst: 5, Seed: s.next()})
		check(err)
		s.limiters = append(s.limiters, limiter)
	}
	return s
}

// Run makes that many more calls on each kind of structure, and returns a line
// for each call.
func (s *Script) Run(calls int) string {
	for ; calls > 0; calls-- {
		s.height += int64(s.below(6))
		s.useSketch()
		s.useFilter()
		s.useMonoid()
		s.useTable()
		s.useDistinct()
		s.useWindows()
		s.useLimiter()
		s.useSet()
		s.useTallies()
	}
	lines := s.lines
	s.lines = ""
	return lines
}

// next is a linear congruential generator, since Go's and gno's math/rand need
// not agree.
func (s *Script) next() uint64 {
	s.random = s.random*6364136223846793005 + 1442695040888963407
	return s.random
}

func (s *Script) below(n int) int { return int(s.next()>>33) % n }

// key is mostly one of a few, and at times empty, not UTF-8, or about as long
// as a limit of the hash or of a table.
func (s *Script) key() string {
	key := "k" + strconv.Itoa(s.below(1+s.below(150)))
	switch s.below(20) {
	case 0:
		return ""
	case 1:
		return "\xff\x00é" + key
	case 2:
		return strings.Repeat("x", 60+64*s.below(2)+s.below(4)) + key
	}
	return key
}

// weight is mostly small, and at times invalid or of any size up to MaxInt64.
func (s *Script) weight() int64 {
	if s.below(25) == 0 {
		return int64(s.next()) >> uint(s.below(64))
	}
	return int64(1 + s.below(4))
}

// now is the height, or at times an earlier or a negative one.
func (s *Script) now() int64 {
	if s.below(20) == 0 {
		return s.height - int64(s.below(500))
	}
	return s.height
}

// note writes a line of the transcript. Floats are exact, and bytes a digest.
func (s *Script) note(call string, results ...any) {
	for _, result := range results {
		call += " " + format(result)
	}
	s.lines += call + "\n"
}

func format(result any) string {
	switch v := result.(type) {
	case nil:
		return "ok"
	case error:
		return strconv.Quote(v.Error())
	case string:
		return strconv.QuoteToASCII(v)
	case bool:
		return strconv.FormatBool(v)
	case int:
		return strconv.Itoa(v)
	case int64:
		return strconv.FormatInt(v, 10)
	case float64:
		return strconv.FormatFloat(v, 'b', -1, 64)
	case []byte:
		digest := sha256.Sum256(v)
		return hex.EncodeToString(digest[:8])
	}
	panic("script: a result of an unknown type")
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
