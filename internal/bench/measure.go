package bench

import (
	"slices"
	"strings"

	"gnosketch/internal/replay"
)

// Result is what a Subject cost.
type Result struct {
	Subject
	Gas   map[string]int64 // by Op
	Bytes int64            // when full
	rig   *rig
}

// measurePerKey builds a subject, fills it, and runs its per-key Ops.
func (l *Lab) measurePerKey(s Subject) Result {
	housekeeping := []Op{
		s.new, {"new other", "other" + strings.TrimPrefix(s.new.Code, "s")},
		{"free result", "var none " + s.kind + "; result = none"},
	}
	// The per-key Ops come first, since each case before one costs it gas.
	r := l.rig(s.String(), s.imports, s.kind, slices.Concat(s.perKey, s.whole, s.setUp, housekeeping)...)
	made := r.setUp("New", "", nil)
	result := Result{Subject: s, Bytes: made.Bytes + s.fill(r, "s"), rig: r}
	result.Gas = r.medians(s.perKey)
	result.Gas["New"] = made.Gas
	return result
}

// measure also runs the Ops on the whole structure, once each.
func (l *Lab) measure(s Subject) Result {
	result := l.measurePerKey(s)
	if r := result.rig; s.whole != nil {
		r.setUp("new other", "", nil)
		s.fill(r, "other")
		for _, op := range s.whole {
			if op.Name == "Clone" { // or it would pay to delete what Decode made
				r.setUp("free result", "", nil)
			}
			result.Gas[op.Name] = r.run(op.Name, Addresses(1, 5)[4], nil).Gas
		}
	}
	return result
}

// HotGas measures the calls whose cost is recorded in the repository.
func (l *Lab) HotGas() map[string]int64 {
	figures := map[string]int64{}
	for _, s := range []Subject{
		plainSketch(256, 4), plainSketch(8192, 4), conservativeSketch, bloomFilter(1000), bloomFilter(100_000),
		table(32), table(1024), sketchWindow(2048, 4), filterWindow(100_000), encodedFilter(1000),
	} {
		for op, gas := range l.measurePerKey(s).Gas {
			figures[s.String()+": "+op] = gas
		}
	}
	l.Deploy(l.Package("sketchdemo"))
	l.MustCall(replay.Realm, "AddMany", Addresses(2, replay.MaxBatch)...)
	figures["sketchdemo: AddMany of 100"] = l.MustCall(replay.Realm, "AddMany", Addresses(3, replay.MaxBatch)...).Gas
	return figures
}
