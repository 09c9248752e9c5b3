package realm

// This is the only file that reads the private fields of the structures in p/. It must,
// since earlier releases lack getters. Deployed realms have these fields for good, so
// docs/development.md lists them among what may never change.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gnosketch/go/bloom"
	"gnosketch/internal/kinds"
)

// stored is a structure's fields by name.
type stored struct {
	fields  map[string]value
	missing error // of the first field that was asked for in vain
}

// storedFields loads a structure's object, since an expression cannot read what is not exported.
func (r *Realm) storedFields(ctx context.Context, v Variable) (*stored, error) {
	structure := v.value
	if structure.T.Form == pointerForm {
		holder, err := r.load(ctx, structure.base())
		if err != nil {
			return nil, err
		}
		items := slices.Concat(holder.Fields, holder.List, []value{holder.Value}) // of a struct, an array, or the heap
		if structure.V.Index >= len(items) {
			return nil, errors.New("it changed while it was read")
		}
		structure = items[structure.V.Index]
	}
	content, err := r.load(ctx, structure.content())
	if err != nil {
		return nil, err
	}
	declared := r.underlying(ctx, structure.T).Fields
	s := &stored{fields: map[string]value{}}
	for i := range min(len(declared), len(content.Fields)) {
		s.fields[declared[i].Name] = content.Fields[i]
	}
	return s, nil
}

func (s *stored) has(name string) bool {
	_, has := s.fields[name]
	return has
}

func (s *stored) get(name string) value {
	if !s.has(name) && s.missing == nil {
		s.missing = fmt.Errorf("it stores no field %q, so its package is of no release that this tool knows", name)
	}
	return s.fields[name]
}

// isZero reports whether no constructor made a structure that has a shape.
func (s *stored) isZero() bool {
	for _, v := range s.fields {
		if v.uint64() != 0 {
			return false
		}
	}
	return true
}

func (s *stored) exactKeys() int { return s.get("count").int() }

func (s *stored) hashing() (hash int, seed uint64) {
	if s.has("blocks") && !s.has("salt") && !s.has("seed") { // a window of release 0.1.0
		return bloom.SHA256, 0
	}
	if s.get("salt").content().Text == "" {
		return bloom.FNV1a, s.get("seed").uint64()
	}
	return bloom.SHA256, s.get("seed").uint64()
}

func (s *stored) filter() kinds.Filter {
	var f kinds.Filter
	f.Hashes = s.get("hashes").int()
	f.Hash, f.Seed = s.hashing()
	return f
}

func (s *stored) filterWindow() kinds.Filter {
	f := s.filter()
	f.Bits = 8 * s.get("half").int() * s.get("pageCount").int()
	f.Blocks = s.get("blocks").int64()
	return f
}

func (s *stored) grid() kinds.Sketch {
	var sketch kinds.Sketch
	sketch.Width = s.get("width").int()
	sketch.Depth = s.get("depth").int()
	sketch.Hash, sketch.Seed = s.hashing()
	return sketch
}

func (s *stored) sketch() kinds.Sketch {
	sketch := s.grid()
	sketch.CounterBits = 8 * s.get("size").int() / max(1, s.get("plane").int())
	sketch.Conservative = s.get("conservative").int() != 0
	sketch.Total = s.get("total").int64()
	return sketch
}

func (s *stored) sketchWindow() kinds.Sketch {
	sketch := s.grid()
	sketch.CounterBits = 64
	sketch.Conservative = true
	sketch.Blocks = s.get("blocks").int64()
	return sketch
}

func (s *stored) limiter() kinds.Limiter {
	var l kinds.Limiter
	l.Callers = s.get("callers").int()
	l.Limit = s.get("limit").int64()
	l.Blocks = s.get("blocks").int64()
	l.Burst = s.get("burst").int64()
	l.Overflows = s.get("overflows").int64()
	l.Inexact = s.has("groups") // release 0.2.0
	if !l.Inexact {
		l.Keys = s.get("keys").int()
	}
	return l
}
