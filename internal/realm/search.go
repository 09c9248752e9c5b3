package realm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"

	"gnosketch/internal/chain"
	"gnosketch/internal/kinds"
)

// maxPlaces is how many fields and items are looked at in one variable. Most take a query each.
const maxPlaces = 2000

// ErrUnlisted is the error of a search in a realm that holds a long string, or a
// value whose type a function declares.
var ErrUnlisted = errors.New("the node cannot list this realm's variables, so name them")

// Survey is the result of a search, which goes wherever a type can hold a
// structure, and leaves a gap where it cannot.
type Survey struct {
	Found []Variable // some may be nil
	Gaps  []Gap
}

// Gap is a part of a variable that was not searched.
type Gap struct {
	Variable string
	Why      error
	Holdings
}

// Unsearched names the variables that have gaps.
func (s Survey) Unsearched() []string {
	var names []string
	for _, gap := range s.Gaps {
		names = append(names, gap.Variable)
	}
	return slices.Compact(names)
}

// Search gives the structures in each of some variables, or else in each of the realm's.
func (r *Realm) Search(ctx context.Context, names ...string) (Survey, error) {
	roots, err := r.roots(ctx, names)
	if err != nil {
		return Survey{}, err
	}
	s := search{Realm: r, seen: map[place]bool{}}
	for _, root := range roots {
		clear(s.seen)
		s.start(ctx, root)
	}
	return s.Survey, r.silence
}

// SearchFor gives each structure of a kind once, however many variables lead to it.
func (r *Realm) SearchFor(ctx context.Context, kind *kinds.Kind) (Survey, error) {
	roots, err := r.allRoots(ctx)
	if err != nil {
		return Survey{}, err
	}
	s := search{Realm: r, kind: kind, seen: map[place]bool{}}
	for _, root := range roots {
		s.start(ctx, root)
	}
	return s.Survey, r.silence
}

// roots returns each variable's name, with the type of its value.
func (r *Realm) roots(ctx context.Context, names []string) ([]field, error) {
	if len(names) == 0 {
		return r.allRoots(ctx)
	}
	var roots []field
	for _, name := range names {
		v, err := r.Lookup(ctx, name)
		if err != nil {
			return nil, err
		}
		if v.IsNil {
			return nil, fmt.Errorf("%s is nil", name)
		}
		if r.holdings(ctx, &v.value.T).none() {
			return nil, fmt.Errorf("found no structure in %s%s", name, r.offer(ctx))
		}
		roots = append(roots, field{name, v.value.T})
	}
	return roots, nil
}

func (r *Realm) allRoots(ctx context.Context) ([]field, error) {
	var declared struct {
		Names  []string
		Values []value
	}
	err := r.ask(ctx, "vm/qpkg_json", r.Path, &declared)
	if chain.Refused(err) {
		return nil, fmt.Errorf("%w: %s", ErrUnlisted, chain.Cause(err))
	}
	if err != nil {
		return nil, err
	}
	var roots []field
	for i, name := range declared.Names {
		t := declared.Values[i].T
		isDeclaredFunction := t.Form == funcForm && !r.accepts(ctx, "if false { %s = nil }", name)
		if !isDeclaredFunction {
			roots = append(roots, field{name, t})
		}
	}
	return roots, nil
}

// search is a Survey in the making.
type search struct {
	*Realm
	Survey
	kind *kinds.Kind    // nil for all
	seen map[place]bool // where pointers have led

	variable string // that is being searched
	left     int    // places to look at in it
}

func (s *search) start(ctx context.Context, root field) {
	s.variable = root.Name
	s.left = maxPlaces
	s.unbox(ctx, root.Name, root.Type)
}

// unbox visits a value that may be in an interface. A query can assert only the
// realm's own types, but a structure needs no assertion.
func (s *search) unbox(ctx context.Context, name string, t gnoType) {
	named, star := t, ""
	if t.Form == pointerForm {
		named, star = *t.Elt, "*"
	}
	typeName, isOwn := strings.CutPrefix(named.id(), s.Path+".")
	asserted := name + ".(" + star + typeName + ")"
	if isOwn && !s.holdings(ctx, &t).none() && s.accepts(ctx, "_ = %s", asserted) {
		name = asserted
	}
	s.visit(ctx, name, t)
}

func (s *search) visit(ctx context.Context, name string, t gnoType) {
	held := s.holdings(ctx, &t).only(s.kind)
	if held.none() {
		return
	}
	if err := s.descend(ctx, name, t, held); err != nil {
		s.Gaps = append(s.Gaps, Gap{s.variable, err, held})
	}
}

func (s *search) descend(ctx context.Context, name string, t gnoType, held Holdings) error {
	if s.left == 0 {
		return fmt.Errorf("the search ends after %d fields and items", maxPlaces)
	}
	s.left--
	under := s.underlying(ctx, t)
	switch {
	case t.kind() != nil || under.Form == pointerForm || under.Form == interfaceForm:
		return s.enter(ctx, name, under)
	case under.Fields != nil:
		for _, f := range under.Fields {
			s.visit(ctx, name+"."+f.Name, f.Type)
		}
		return nil
	case len(held.Kinds) == 0: // a closure, or items of which none need be a structure
		return errors.New("the type does not tell")
	}
	return s.items(ctx, name, under)
}

// enter reads a structure, a pointer or an interface.
func (s *search) enter(ctx context.Context, name string, t gnoType) error {
	v, err := s.Lookup(ctx, name)
	if err != nil {
		return err
	}
	if t.Form == interfaceForm && v.Kind == nil {
		s.unbox(ctx, name, v.value.T)
		return nil
	}
	target := v.value.target()
	if s.seen[target] {
		return nil
	}
	s.seen[target] = target.objectID != ""

	if v.Kind != nil {
		if s.kind == nil || s.kind == v.Kind {
			s.Found = append(s.Found, v)
		}
		return nil
	}
	if v.value.V == nil {
		return nil
	}
	selectsFields := t.Elt.kind() == nil && s.underlying(ctx, *t.Elt).Fields != nil // which needs no star
	if !selectsFields {
		name = "(*" + name + ")"
	}
	s.visit(ctx, name, *t.Elt)
	return nil
}

// items visits those of a slice, an array or a map.
func (s *search) items(ctx context.Context, name string, t gnoType) error {
	keyType, itemType := gnoType{Code: gnolang.IntType}, t.Elt
	if t.Key != nil {
		keyType, itemType = s.underlying(ctx, *t.Key), t.Value
	}
	key := "_key"
	if keyType.Code == 0 {
		key = "nil" // it cannot be spelt, and may be large
	}
	const listKeys = `func(_keys ...any) []any {
		for _key := range %%s {
			_keys = append(_keys, %s)
			if len(_keys) > %d { break }
		}
		return _keys
	}()`
	list, err := s.eval(ctx, apply(fmt.Sprintf(listKeys, key, s.left), name))
	if err != nil {
		return err
	}
	keys := list.base().List
	for i, key := range keys {
		s.visit(ctx, name+"["+key.asIndex(keyType, i)+"]", *itemType)
	}
	inKeys := s.holdings(ctx, t.Key).only(s.kind)
	if len(keys) > 0 && !inKeys.none() {
		s.Gaps = append(s.Gaps, Gap{s.variable, errors.New("a map's keys are not searched"), inKeys})
	}
	return nil
}
