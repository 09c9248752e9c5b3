package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gnosketch/go/bloom"
	"gnosketch/go/decaytopk"
	"gnosketch/internal/chain"
	"gnosketch/internal/kinds"
)

// Status describes the structures that variables name or hold in their fields, or
// with no variables all of the realm's. If some cannot be read, it returns the rest too.
func (r Realm) Status(ctx context.Context, variables []string) (described []kinds.Facts, _ error) {
	height, err := r.Height(ctx)
	if err != nil {
		return nil, err
	}
	names, err := r.named(ctx, variables)
	for _, name := range names {
		s, failure := r.open(ctx, name)
		if failure != nil {
			err = errors.Join(err, failure)
		} else if facts, failure := r.describe(ctx, s, height); failure != nil {
			err = errors.Join(err, fmt.Errorf("cannot read %s: %s", name, chain.Cause(failure)))
		} else {
			described = append(described, append(kinds.Facts{{Name: "variable", Value: name}, {Name: "kind", Value: s.kind}}, facts...))
		}
	}
	return described, err
}

func (r Realm) named(ctx context.Context, variables []string) (names []string, err error) {
	if len(variables) == 0 {
		if names, err = r.all(ctx, ""); err == nil && len(names) == 0 {
			err = fmt.Errorf(`no variable of %s holds a structure; name one that lies deeper, as in 'tree.Get("k")'`, r.Path)
		}
		return names, err
	}
	for _, variable := range variables {
		s, err := r.open(ctx, variable)
		if err != nil {
			return nil, err
		}
		found, err := r.within(ctx, "", variable, s.pointer)
		if err != nil {
			return nil, err
		} else if len(found) == 0 {
			return nil, fmt.Errorf("found no structure in %s%s", variable, r.offer(ctx))
		}
		names = append(names, found...)
	}
	return names, nil
}

// describe reads a structure's shape from its stored fields, since the windows and
// earlier releases lack getters, and the rest from its methods.
func (r Realm) describe(ctx context.Context, s structure, height int64) (kinds.Facts, error) {
	stored, err := r.storedFields(ctx, s)
	if err != nil {
		return nil, err
	}
	isSet := func(v value) bool { return v.uint64() != 0 }
	if s.kind != "keyset" && !slices.ContainsFunc(slices.Collect(maps.Values(stored)), isSet) { // only a set has no shape
		return kinds.Facts{{Name: "remedy", Value: "This is a zero value, which takes no keys. Give it the result of New."}}, nil
	}
	// ask calls methods in one query, so at one height. It leaves a failure in err.
	ask := func(calls ...string) []value {
		var list value
		list, err = r.eval(ctx, "[]any{"+strings.Join(calls, ", ")+"}")
		return slices.Concat(list.base().List, make([]value, len(calls)))[:len(calls)]
	}
	hash, seed, blocks := bloom.SHA256, stored["seed"].uint64(), stored["blocks"].int64()
	if salt, ok := stored["salt"]; ok && salt.content().Text == "" {
		hash = bloom.FNV1a
	}

	var numbers interface{ Describe() kinds.Facts }
	switch s.kind {
	case "bloom":
		v := ask(s.call("Bits() int"), s.call("Hashes() int"), s.call("Count() int64"), s.call("FalsePositiveRate() float64"))
		numbers = kinds.Filter{Bits: v[0].int(), Hashes: v[1].int(), Hash: hash, Seed: seed, Count: v[2].int64(), Rate: v[3].float()}

	case "bloom/window":
		v := ask(s.call("FalsePositiveRate(int64) float64", height))
		bits := 8 * stored["half"].int() * stored["pageCount"].int()
		numbers = kinds.Filter{Bits: bits, Hashes: stored["hashes"].int(), Hash: hash, Seed: seed, Blocks: blocks, Rate: v[0].float()}

	case "countminsketch", "countminsketch/window":
		sketch := kinds.Sketch{Blocks: blocks}
		sketch.Width, sketch.Depth, sketch.Hash, sketch.Seed = stored["width"].int(), stored["depth"].int(), hash, seed
		var calls []string
		for _, key := range kinds.Strangers {
			if blocks > 0 {
				calls = append(calls, s.call("Estimate(string, int64) int64", key, height))
			} else {
				calls = append(calls, s.call("Estimate(string) int64", key))
			}
		}
		if sketch.CounterBits, sketch.Conservative = 64, true; blocks == 0 {
			sketch.CounterBits, sketch.Conservative = 8*stored["size"].int()/max(1, stored["plane"].int()), stored["conservative"].int() != 0
			calls = append(calls, s.call("Total() int64"), s.call("ErrorBound() int64"))
		}
		v, n := ask(calls...), len(kinds.Strangers)
		for _, estimate := range v[:n] {
			sketch.Overcounts = append(sketch.Overcounts, estimate.int64())
		}
		if blocks == 0 {
			sketch.Total, sketch.ErrorBound = v[n].int64(), v[n+1].int64()
		}
		numbers = sketch

	case "decaytopk":
		const top = "Top(int, int64) []struct{ Key string; Upper, Lower int64 }"
		table := kinds.Table{Height: max(height, stored["height"].int64())}
		table.Capacity, table.HalfLife, table.Plain = stored["capacity"].int(), stored["halfLife"].int64(), stored["plain"].int() != 0
		v := ask(s.call("Total(int64) int64", height), "len("+s.call(top, decaytopk.MaxCapacity, height)+")", s.call(top, kinds.Leaders, height))
		table.Total, table.Keys = v[0].int64(), v[1].int()
		for _, entry := range v[2].base().List {
			if f := entry.content().Fields; len(f) == 3 && f[1].int64() > 0 { // the slice may end before its array
				table.Top = append(table.Top, decaytopk.Entry{Key: f[0].content().Text, Upper: f[1].int64(), Lower: f[2].int64()})
			}
		}
		numbers = table

	case "hyperloglog":
		v := ask(s.call("Count() int64"), s.call("StandardError() float64"))
		distinct := kinds.Distinct{Count: v[0].int64(), StandardError: v[1].float()}
		distinct.Precision, distinct.Seed = stored["precision"].int(), seed
		numbers = distinct

	case "keyset":
		numbers = kinds.Set(ask(s.call("Len() int"))[0].int())

	case "throttle":
		limiter := kinds.Limiter{Height: height, Keys: ask(s.call("Len() int"))[0].int()}
		if limiter.Inexact = chain.LacksMethod(err, "Len"); err != nil && !limiter.Inexact {
			return nil, err
		}
		v := ask(s.call("Overflows() int64"), s.call("Config() struct{ Callers int; Limit, Blocks, Burst int64; Seed uint64 }"))
		if limiter.Overflows = v[0].int64(); len(v[1].content().Fields) == 5 {
			f := v[1].content().Fields
			limiter.Callers, limiter.Limit, limiter.Blocks, limiter.Burst, limiter.Seed = f[0].int(), f[1].int64(), f[2].int64(), f[3].int64(), f[4].uint64()
		}
		numbers = limiter
	}
	if err != nil {
		return nil, err
	}
	return numbers.Describe(), nil
}

// storedFields returns a structure's fields by name. An expression cannot read
// them, since they are not exported.
func (r Realm) storedFields(ctx context.Context, s structure) (map[string]value, error) {
	t, _ := s.pointer.pointee()
	fields, err := r.fieldsOf(ctx, t)
	if err != nil {
		return nil, err
	}
	stored, err := r.follow(ctx, s.pointer)
	if err != nil {
		return nil, err
	} else if len(stored.Fields) != len(fields) {
		return nil, errOddAnswer
	}
	byName := map[string]value{}
	for i, f := range fields {
		byName[f.Name] = stored.Fields[i]
	}
	return byName, nil
}
