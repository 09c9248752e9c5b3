package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gnosketch/go/bloom"
	"gnosketch/internal/chain"
	"gnosketch/internal/kinds"
)

// Status describes the structures in some variables, or else in all of the realm's, and names
// the variables in which more may lie. It fails if a structure cannot be read, or if a filter
// may lie where it did not look, but still returns the rest.
func (r Realm) Status(ctx context.Context, variables []string) (described []kinds.Facts, unsure string, err error) {
	ctx, r.giveUp = context.WithCancelCause(ctx)
	defer r.giveUp(nil)
	survey, err := r.find(ctx, "", variables...)
	if err != nil {
		return nil, "", err
	}
	height, err := r.Height(ctx)
	if err != nil {
		return nil, "", err
	}
	for _, s := range survey.found {
		switch facts, failure := r.describe(ctx, s, height); {
		case ctx.Err() != nil:
			return described, "", errors.Join(err, context.Cause(ctx))
		case failure != nil:
			err = errors.Join(err, fmt.Errorf("cannot read %s: %s", s.name, chain.Cause(failure)))
		case facts != nil:
			described = append(described, append(kinds.Facts{{Name: "variable", Value: s.name}, {Name: "kind", Value: s.kind}}, facts...))
		}
	}
	names, failed := []string{}, "" // a variable can have many gaps, but fails once
	for _, g := range survey.gaps {
		if g.variable != failed && slices.ContainsFunc(g.kinds, isFilter) {
			failed, err = g.variable, errors.Join(err, fmt.Errorf("%s may hold a filter that was not checked: %s", g.variable, chain.Cause(g.why)))
		}
		names = append(names, g.variable)
	}
	if described == nil && err == nil {
		err = errors.New(`found no structure; name one that lies deeper, as in 'tree.Get("k")'`)
	}
	return described, strings.Join(slices.Compact(names), ", "), err
}

func isFilter(kind string) bool { return strings.HasPrefix(kind, "bloom") }

// describe reads a structure's shape from its stored fields, since earlier releases
// lack getters, and the rest from its methods. A nil one has no facts.
func (r Realm) describe(ctx context.Context, s structure, height int64) (facts kinds.Facts, err error) {
	if s.pointer.V == nil {
		return nil, nil
	}
	stored, err := r.storedFields(ctx, s)
	if err != nil {
		return nil, err
	}
	// These leave a failure in err. The calls are made in one query, so at one height.
	field := func(name string) value {
		if stored[name] == nil {
			err = fmt.Errorf("it stores no field %q, so its package is of no release that this tool knows", name)
		}
		return *cmp.Or(stored[name], &value{})
	}
	ask := func(calls ...string) []value {
		list, failure := r.eval(ctx, "[]any{"+strings.Join(calls, ", ")+"}")
		err = cmp.Or(err, failure)
		return slices.Concat(list.base().List, make([]value, len(calls)))[:len(calls)]
	}
	hashing := func() (hash int, seed uint64) {
		if stored["blocks"] != nil && stored["salt"] == nil && stored["seed"] == nil { // a window of release 0.1.0
			return bloom.SHA256, 0
		} else if field("salt").content().Text == "" {
			return bloom.FNV1a, field("seed").uint64()
		}
		return bloom.SHA256, field("seed").uint64()
	}

	switch {
	case s.kind == "keyset" || s.kind == "keycount":
		facts = kinds.DescribeExact(field("count").int())

	case !slices.ContainsFunc(slices.Collect(maps.Values(stored)), func(v *value) bool { return v.uint64() != 0 }):
		facts = kinds.Facts{{Name: "remedy", Value: "This is a zero value, which takes no keys. Give it the result of New."}}

	case s.kind == "decaytopk" || s.kind == "hyperloglog": // these are small enough to read whole
		data := ask(s.call("Encode() []byte"))[0].base().Data
		if s.kind == "hyperloglog" {
			height = kinds.Latest
		}
		whole, failure := kinds.Open(data, height)
		if err = cmp.Or(err, failure); err == nil {
			facts = whole.Description[3:] // without the kind, and the encoding's format and size
			if top, ok := facts[len(facts)-1].Value.(kinds.Rows); ok {
				facts[len(facts)-1].Value = top[:min(len(top), kinds.Leaders)]
			}
		}

	case isFilter(s.kind):
		filter := kinds.Filter{Hashes: field("hashes").int()}
		if filter.Hash, filter.Seed = hashing(); s.kind == "bloom" {
			v := ask(s.call("Bits() int"), s.call("Count() int64"), s.call("FalsePositiveRate() float64"))
			filter.Bits, filter.Count, filter.Rate = v[0].int(), v[1].int64(), v[2].float()
		} else {
			filter.Bits, filter.Blocks = 8*field("half").int()*field("pageCount").int(), field("blocks").int64()
			filter.Rate = ask(s.call("FalsePositiveRate(int64) float64", height))[0].float()
		}
		facts = filter.Describe()

	case strings.HasPrefix(s.kind, "countminsketch"):
		var sketch kinds.Sketch
		sketch.Width, sketch.Depth = field("width").int(), field("depth").int()
		method, at := "Estimate(string) int64", []any{}
		if sketch.Hash, sketch.Seed = hashing(); s.kind == "countminsketch" {
			sketch.CounterBits, sketch.Conservative = 8*field("size").int()/max(1, field("plane").int()), field("conservative").int() != 0
			sketch.Total, sketch.ErrorBound = field("total").int64(), ask(s.call("ErrorBound() int64"))[0].int64()
		} else {
			sketch.CounterBits, sketch.Conservative, sketch.Blocks = 64, true, field("blocks").int64()
			method, at = "Estimate(string, int64) int64", []any{height}
		}
		var calls []string
		for _, key := range kinds.Strangers {
			calls = append(calls, s.call(method, append([]any{key}, at...)...))
		}
		for _, estimate := range ask(calls...) {
			sketch.Overcounts = append(sketch.Overcounts, estimate.int64())
		}
		facts = sketch.Describe()

	case s.kind == "throttle":
		limiter := kinds.Limiter{Height: height, Overflows: field("overflows").int64(), Inexact: stored["groups"] != nil} // release 0.2.0
		limiter.Callers, limiter.Limit, limiter.Blocks, limiter.Burst = field("callers").int(), field("limit").int64(), field("blocks").int64(), field("burst").int64()
		limiter.Seed = ask(s.call("Config() struct{ Callers int; Limit, Blocks, Burst int64; Seed uint64 }") + ".Seed")[0].uint64()
		if !limiter.Inexact {
			limiter.Keys = field("keys").int()
		}
		facts = limiter.Describe()
	}
	return facts, err
}
