package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
)

// maxPlaces is how many fields and items are looked at in one variable.
const maxPlaces = 2000

// gap is a part of a variable that was not searched, with the kinds that its type can hold.
type gap struct {
	variable string
	why      error
	kinds    []string
}

// survey goes wherever a type can hold a structure, and leaves a gap where it cannot.
type survey struct {
	Realm
	found          []structure // some may be nil
	gaps           []gap
	kind, variable string
	left           int             // places to look at in the variable
	seen           map[string]bool // the stored objects that pointers have led to
}

// find searches some variables, or else all of the realm's. It gives each structure
// of a kind once, or for the kind "" the structures of each variable.
func (r Realm) find(ctx context.Context, kind string, variables ...string) (_ *survey, err error) {
	ctx, r.giveUp = context.WithCancelCause(ctx)
	defer r.giveUp(nil)
	s := &survey{Realm: r, kind: kind, seen: map[string]bool{}}
	var roots struct {
		Names  []string
		Values []value
	}
	if len(variables) == 0 {
		if err = r.ask(ctx, "vm/qpkg_json", r.Path, &roots); refused(err) { // as for a value whose type a function declares
			return s, fmt.Errorf("the node cannot list this realm's variables, so name them, and give push both -variable and -func: %w", err)
		}
	}
	for _, name := range variables {
		root, err := r.open(ctx, name)
		if err != nil {
			return s, err
		} else if r.holds(ctx, &root.pointer.T) == nil {
			return s, fmt.Errorf("found no structure in %s%s", name, r.offer(ctx))
		}
		roots.Names, roots.Values = append(roots.Names, name), append(roots.Values, root.pointer)
	}
	for i, name := range roots.Names {
		if s.variable, s.left = name, maxPlaces; kind == "" {
			clear(s.seen)
		}
		if t := roots.Values[i].T; t.Form != funcForm || kind == "" && r.accepts(ctx, "if false { %s = nil }", name) { // a variable, unlike a declared function
			s.unbox(ctx, name, t)
		}
	}
	return s, cmp.Or(err, context.Cause(ctx))
}

// unbox visits a value that may be in an interface. A query can assert only the
// realm's own types, but a structure needs no assertion.
func (s *survey) unbox(ctx context.Context, name string, t gnoType) {
	spelling := t.id()
	if t.Form == pointerForm {
		spelling = "*" + t.Elt.id()
	}
	if own := strings.Replace(spelling, s.Path+".", "", 1); own != spelling && s.holds(ctx, &t) != nil && s.accepts(ctx, "_ = %s", name+".("+own+")") {
		name += ".(" + own + ")"
	}
	s.visit(ctx, name, t)
}

func (s *survey) visit(ctx context.Context, name string, t gnoType) {
	kinds := slices.DeleteFunc(s.holds(ctx, &t), func(kind string) bool { return s.kind != "" && kind != s.kind && kind != untold })
	if len(kinds) == 0 {
		return
	}
	s.left--
	var err error
	switch under := s.underlying(ctx, t); {
	case s.left < 0:
		err = fmt.Errorf("the search ends after %d fields and items", maxPlaces)
	case t.kind() != "" || under.Form == pointerForm || under.Form == interfaceForm:
		err = s.enter(ctx, name, under)
	case under.Fields != nil:
		for _, f := range under.Fields {
			s.visit(ctx, name+"."+f.Name, f.Type)
		}
	case slices.Equal(kinds, []string{untold}): // a closure, or items of which none need be a structure
		err = errors.New("the type does not tell")
	default:
		err = s.items(ctx, name, under)
	}
	if err != nil {
		s.gaps = append(s.gaps, gap{s.variable, err, kinds})
	}
}

// enter reads a structure, a pointer or an interface.
func (s *survey) enter(ctx context.Context, name string, t gnoType) error {
	held, err := s.open(ctx, name)
	v := held.pointer
	switch target := fmt.Sprint(v.base().ObjectID, " ", v.content().Index); {
	case err != nil && !errors.Is(err, errNil):
		return err
	case t.Form == interfaceForm && held.kind == "":
		s.unbox(ctx, name, v.T)
	case s.seen[target] || held.kind != "" && s.kind != "" && held.kind != s.kind:
	case held.kind != "":
		s.found, s.seen[target] = append(s.found, held), v.base().ObjectID != ""
	case v.V != nil:
		if s.seen[target] = v.base().ObjectID != ""; t.Elt.kind() != "" || s.underlying(ctx, *t.Elt).Fields == nil {
			name = "(*" + name + ")"
		}
		s.visit(ctx, name, *t.Elt)
	}
	return nil
}

// items visits those of a slice, an array or a map.
func (s *survey) items(ctx context.Context, name string, t gnoType) error {
	key, keyType := "_key", s.underlying(ctx, *cmp.Or(t.Key, &gnoType{Code: gnolang.IntType}))
	if keyType.Code == 0 {
		key = "nil" // it cannot be spelt, and may be large
	}
	const list = "func(_keys ...any) []any { for _key := range %%s { if _keys = append(_keys, %s); len(_keys) > %d { break } }; return _keys }()"
	keys, err := s.eval(ctx, apply(fmt.Sprintf(list, key, s.left), name))
	for i, key := range keys.base().List {
		s.visit(ctx, name+"["+key.asIndex(keyType, i)+"]", *cmp.Or(t.Elt, t.Value))
	}
	if kinds := s.holds(ctx, t.Key); kinds != nil && keys.V != nil {
		s.gaps = append(s.gaps, gap{s.variable, errors.New("a map's keys are not searched"), kinds})
	}
	return err
}
