package bench

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"gnosketch/go/bloom"
	cms "gnosketch/go/countminsketch"
	topk "gnosketch/go/decaytopk"
)

// Subject is one package at one shape, and what to measure of it.
type Subject struct {
	Package, Shape string
	imports, kind  string
	new            Op
	setUp          []Op
	fill           func(r *rig, target string) (bytes int64) // brings s or other into use
	perKey, whole  []Op
}

func (s Subject) String() string { return s.Package + " " + s.Shape }

func ours(pkg string) string     { return `import x "gno.land/p/sketch/` + pkg + `/v0"` }
func baseline(pkg string) string { return `import x "gno.land/p/baseline/` + pkg + `"` }

// construct is the Op that makes s. The one that makes other is derived from it.
func construct(call string, args ...any) Op {
	return Op{"New", "s, _ = x." + fmt.Sprintf(call, args...)}
}

var (
	// loading fills a structure with pieces that were made in Go, since adding
	// millions of keys on chain would take hours.
	loading = []Op{
		{"load s", "piece, err := x.Decode(data); if err != nil || s.Merge(piece) != nil { panic(err) }"},
		{"load other", "piece, err := x.Decode(data); if err != nil || other.Merge(piece) != nil { panic(err) }"},
	}
	copying = []Op{
		{"Encode", "blob = s.Encode()"},
		{"Decode", "result, _ = x.Decode(blob); if result == nil { panic(0) }"},
		{"Clone", "result = s.Clone()"},
	}
	merging = []Op{{"Merge", "if s.Merge(other) != nil { panic(0) }"}, {"Reset", "s.Reset()"}}
)

func load(r *rig, target string, pieces [][]byte) (bytes int64) {
	for _, piece := range pieces {
		bytes += r.setUp("load "+target, "", piece).Bytes
	}
	return bytes
}

// warming returns a fill that adds enough keys to touch every page of a
// structure of about that many bytes: the first write to a page moves a deposit.
func warming(add string, bytes int) ([]Op, func(*rig, string) int64) {
	loop := fmt.Sprintf("for i := 0; i < %d; i++ { key := key + string(rune(i)); %s }", min(500, 10+bytes/400), add)
	return []Op{{"warm", loop}}, func(r *rig, _ string) (grown int64) {
		for round := range 1 + bytes/400/500 {
			grown += r.setUp("warm", strconv.Itoa(round), nil).Bytes
		}
		return grown
	}
}

// sketch is full when it has had eight keys for each column, of a weight up to heaviest.
func sketch(shape string, config cms.Config, heaviest int64) Subject {
	config = must(cms.NewWith(config)).Config()
	return Subject{
		Package: "countminsketch", Shape: shape, imports: ours("countminsketch"), kind: "*x.Sketch", setUp: loading,
		new: construct("NewWith(x.Config{Width: %d, Depth: %d, CounterBits: %d, Conservative: %t})",
			config.Width, config.Depth, config.CounterBits, config.Conservative),
		fill: func(r *rig, target string) int64 {
			pieces, random := make([]*cms.Sketch, 1+config.Width*config.Depth/50_000), rand.New(rand.NewPCG(1, uint64(len(target))))
			for i := range pieces {
				pieces[i] = must(cms.NewWith(config))
			}
			for i := range 8 * config.Width {
				key := target + strconv.Itoa(i)
				pieces[pieces[0].Index(key, 0)%len(pieces)].AddN(key, 1+random.Int64N(heaviest))
			}
			encoded := make([][]byte, len(pieces))
			for i, piece := range pieces {
				encoded[i] = piece.Encode()
			}
			return load(r, target, encoded)
		},
		perKey: []Op{
			{"Add", "s.Add(key)"}, {"AddN", "s.AddN(key, 1000)"}, {"Estimate", "s.Estimate(key)"},
			{"MightHave", "s.MightHave(key)"}, {"Index", "s.Index(key, 0)"},
		},
		whole: slices.Concat([]Op{
			{"Total, Width, Depth, Counters, Config", "s.Total(); s.Width(); s.Depth(); s.Counters(); s.Config()"},
			{"ErrorBound", "s.ErrorBound()"}, {"Size", "x.Size(0.001, 0.01)"}, {"Row", "s.Row(0)"},
		}, copying, []Op{{"DecodeConfig", "x.DecodeConfig(blob)"}}, merging),
	}
}

func plainSketch(width, depth int) Subject {
	return sketch(fmt.Sprintf("%d×%d", width, depth), cms.Config{Width: width, Depth: depth}, 200)
}

func gridSketch(width, depth int) Subject {
	return Subject{
		Package: "grid", Shape: fmt.Sprintf("%d×%d", width, depth), imports: baseline("grid"), kind: "*x.Sketch",
		new:    construct("New(%d, %d)", width, depth),
		setUp:  []Op{{"fill s", "s.Fill(800)"}, {"fill other", "other.Fill(800)"}},
		fill:   func(r *rig, target string) int64 { return r.setUp("fill "+target, "", nil).Bytes },
		perKey: []Op{{"Add", "s.Add(key)"}, {"Estimate", "s.Estimate(key)"}},
		whole:  []Op{{"Merge", "s.Merge(other)"}},
	}
}

// fullFilter returns a filter at its capacity.
func fullFilter(capacity int, prefix string) []byte {
	f := must(bloom.New(capacity, 0.01))
	for i := range capacity {
		f.Add(prefix + strconv.Itoa(i))
	}
	return f.Encode()
}

func bloomFilter(capacity int) Subject {
	return Subject{
		Package: "bloom", Shape: number(capacity), imports: ours("bloom"), kind: "*x.Filter", setUp: loading,
		new: construct("New(%d, 0.01)", capacity),
		fill: func(r *rig, target string) int64 {
			return load(r, target, [][]byte{fullFilter(capacity, target)})
		},
		perKey: []Op{{"Add", "s.Add(key)"}, {"Add, seen before", "s.Add(key)"}, {"Contains", "s.Contains(key)"}},
		whole: slices.Concat([]Op{
			{"Bits, Hashes", "s.Bits(); s.Hashes()"}, {"Count", "s.Count()"}, {"FalsePositiveRate", "s.FalsePositiveRate()"},
		}, copying, []Op{
			{"Equal", "if !s.Equal(result) { panic(0) }"}, {"Intersect", "result.Intersect(other)"}, {"DecodeShape", "x.DecodeShape(blob)"},
		}, merging),
	}
}

func flatFilter(capacity int) Subject {
	return Subject{
		Package: "flat", Shape: number(capacity), imports: baseline("flat"), kind: "*x.Filter", new: construct("New(%d, 0.01)", capacity),
		perKey: []Op{{"Add", "s.Add(key)"}, {"Contains", "s.Contains(key)"}},
		fill:   func(r *rig, _ string) int64 { return r.setUp("Add", "", nil).Bytes },
	}
}

func encodedFilter(capacity int) Subject {
	return Subject{
		Package: "bloom/monoid", Shape: number(capacity), imports: ours("bloom/monoid"), kind: "[]byte",
		new:   Op{"New", "s = x.Bloom().Identity()"},
		setUp: []Op{{"load s", "s = append(s, data...)"}, {"load other", "other = append(other, data...)"}},
		fill: func(r *rig, target string) int64 {
			return load(r, target, slices.Collect(slices.Chunk(fullFilter(capacity, target), 400_000)))
		},
		perKey: []Op{{"Single", "x.Single(key)"}, {"Contains", "x.Contains(s, key)"}},
		whole: []Op{
			{"NewWithCapacity", fmt.Sprintf("x.NewWithCapacity(%d, 0.01)", capacity)},
			{"NewSingle", fmt.Sprintf("blob, _ = x.NewSingle(%d, 0.01, key)", capacity)},
			{"Combine with a Single", "result, _ = x.Bloom().Combine(s, blob)"},
			{"Equal", "x.Equal(s, result)"}, {"Inspect", "x.Inspect(s)"},
			{"Combine", "result, _ = x.Bloom().Combine(s, other)"},
		},
	}
}

func table(capacity int) Subject {
	return Subject{
		Package: "decaytopk", Shape: number(capacity), imports: ours("decaytopk"), kind: "*x.Table", setUp: loading,
		new: construct("New(%d, 1000)", capacity),
		fill: func(r *rig, target string) int64 {
			t := must(topk.New(capacity, 1000))
			for _, key := range Addresses(uint64(10+len(target)), 2*capacity) {
				must(t.Add(key, 0))
			}
			return load(r, target, [][]byte{t.Encode()})
		},
		perKey: []Op{
			{"Add, evicting", "s.Add(key, height)"}, {"Add, held", "s.Add(key, height)"},
			{"AddN, held", "s.AddN(key, 1000, height)"}, {"Estimate", "s.Estimate(key, height)"},
		},
		whole: slices.Concat([]Op{
			{"Total", "s.Total(height)"}, {"Stats", "s.Stats()"}, {"Top(10)", "s.Top(10, height)"}, {"Top(all)", "s.Top(1024, height)"},
			{"Remove", "if !s.Remove(key) { panic(0) }"},
		}, copying, merging),
	}
}

// fadedTable is of kind Eager or Lazy.
func fadedTable(kind string, capacity int) Subject {
	return Subject{
		Package: kind, Shape: number(capacity), imports: baseline("faded"), kind: "*x.Table", new: construct("New%s(%d, 1000)", kind, capacity),
		setUp: []Op{{"fill", "for at := 0; at < len(key); at += 40 { s.Add(key[at:at+40], 0) }"}},
		fill: func(r *rig, _ string) (bytes int64) {
			for keys := range slices.Chunk(Addresses(11, capacity), 128) {
				bytes += r.setUp("fill", strings.Join(keys, ""), nil).Bytes
			}
			return bytes
		},
		perKey: []Op{{"Add, evicting", "s.Add(key, height)"}, {"Add, held", "s.Add(key, height)"}},
	}
}

// nextPeriod is a window's dearest call: it shifts the flags and wipes half a page.
var nextPeriod = Op{"Add, first of a period", "s.Add(key, 1000*height)"}

func sketchWindow(width, depth int) Subject {
	s := Subject{
		Package: "countminsketch/window", Shape: fmt.Sprintf("%d×%d", width, depth), imports: ours("countminsketch/window"), kind: "*x.Sketch",
		new: construct("New(%d, %d, 1000)", width, depth),
		perKey: []Op{
			{"Add", "s.Add(key, height)"}, {"AddN", "s.AddN(key, 5, height)"}, {"Allow", "s.Allow(key, 1<<60, height)"},
			{"Allow, refused", "s.Allow(key, 1, height)"}, {"Estimate", "s.Estimate(key, height)"}, nextPeriod,
		},
	}
	s.setUp, s.fill = warming("s.Add(key, 0)", 16*width*min(depth, 4))
	return s
}

func filterWindow(capacity int) Subject {
	s := Subject{
		Package: "bloom/window", Shape: number(capacity), imports: ours("bloom/window"), kind: "*x.Filter",
		new: construct("New(%d, 0.01, 1000)", capacity),
		perKey: []Op{
			{"Add", "s.Add(key, height)"}, {"Contains", "s.Contains(key, height)"},
			{"FalsePositiveRate", "s.FalsePositiveRate(height)"}, nextPeriod,
		},
	}
	s.setUp, s.fill = warming("s.Add(key, 0)", 3*capacity)
	return s
}

func tree(keys int) Subject {
	return Subject{
		Package: "bptree", Shape: number(keys), imports: `import x "gno.land/p/nt/bptree/v0"`, kind: "*x.BPTree",
		new:   Op{"New", "s = x.NewBPTree32()"},
		setUp: []Op{{"fill", "for at := 0; at < len(key); at += 40 { s.Set(key[at:at+40], int64(1)) }"}},
		fill: func(r *rig, _ string) (bytes int64) {
			for some := range slices.Chunk(Addresses(11, keys), 1000) {
				bytes += r.setUp("fill", strings.Join(some, ""), nil).Bytes
			}
			return bytes
		},
		perKey: []Op{
			{"Add, new key", "count, _ := s.Get(key).(int64); s.Set(key, count+1)"},
			{"Add, known key", "count, _ := s.Get(key).(int64); s.Set(key, count+1)"}, {"Get", "s.Get(key)"},
		},
	}
}

var floor = Subject{
	Package: "floor", kind: "int", new: Op{"New", "s = 1"}, fill: func(*rig, string) int64 { return 0 },
	perKey: []Op{{"write", "s++"}, {"read", "_ = s"}},
}

var conservativeSketch = sketch("2048×5, conservative", cms.Config{Width: 2048, Depth: 5, Conservative: true}, 200)
