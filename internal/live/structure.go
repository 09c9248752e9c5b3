package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/parser"
	"slices"
	"strings"

	"gnosketch/internal/chain"
)

// structure is one of the library's, in a realm.
type structure struct {
	name    string // an expression in the realm's scope, in which m[#2] is a map's third item
	kind    string // its package's name
	pointer value  // or a copy, if the name is not of a pointer
	address string // an expression for a pointer to it
}

var errNil = errors.New("is nil")

// open evaluates a name. If that is not a structure, the result has no kind.
func (r Realm) open(ctx context.Context, name string) (structure, error) {
	s := structure{name: name, address: apply("%s", name)}
	if !parses(s.address) {
		return s, fmt.Errorf("%q is not a variable, such as list or state.list", name)
	}
	v, err := r.eval(ctx, s.address)
	if s.kind, s.pointer = v.T.kind(), v; s.kind != "" && v.T.Form != pointerForm {
		s.address = apply("&(%s)", name)
		if pointer, err := r.eval(ctx, s.address); err == nil && pointer.T.kind() == "" {
			return s, fmt.Errorf("%s holds a copy of a %s in an interface, where its methods cannot be called; a pointer would do", name, s.kind)
		}
	}
	switch {
	case chain.Undeclared(err):
		return s, fmt.Errorf("%s has no variable %s%s", r.Path, name, r.offer(ctx))
	case refused(err) && !chain.TooLarge(err):
		return s, fmt.Errorf("cannot read %s: %s", name, chain.Cause(err))
	case err == nil && v.V == nil && (s.kind != "" || v.T.Form == ""):
		return s, fmt.Errorf("%s %w", name, errNil)
	}
	return s, err
}

// apply returns the expression that a format makes of a name. It reaches an item
// by its position with a loop, since gno ranges over a map in a fixed order.
func apply(format, name string) string {
	before, rest, hasPosition := strings.Cut(name, "[#")
	if !hasPosition || parses(name) {
		return fmt.Sprintf(format, name)
	}
	position, after, _ := strings.Cut(rest, "]")
	key, items := fmt.Sprint("_key", len(after)), before
	for !parses(items) && strings.HasPrefix(items, "(*") {
		items = items[len("(*"):]
	}
	const loop = `func(_left int) any { for %s := range %s { if _left--; _left < 0 { return %s } }; panic("no such item") }(%s)`
	return fmt.Sprintf(loop, key, items, apply(format, before+"["+key+"]"+after), position)
}

func parses(expression string) bool {
	_, err := parser.ParseExpr(expression)
	return err == nil
}

// call returns an expression that calls a method, given as in "Total(int64) int64".
// It works whatever the variable is declared as: a query cannot name an imported
// type, but it can assert an interface.
func (s structure) call(method string, args ...any) string {
	name, _, _ := strings.Cut(method, "(")
	spelt := make([]string, len(args))
	for i, arg := range args {
		spelt[i] = fmt.Sprintf("%#v", arg)
	}
	return fmt.Sprintf("func(v any, _ ...any) any { return v }(%s).(interface{ %s }).%s(%s)", s.address, method, name, strings.Join(spelt, ", "))
}

// offer ends a message with the variables that the user may have meant.
func (r Realm) offer(ctx context.Context) (advice string) {
	s, _ := r.find(ctx, "")
	for _, p := range s.found[:min(len(s.found), 20)] {
		advice += " or " + p.name
	}
	return strings.Replace(advice, " or", "; try", 1)
}

// storedFields returns a structure's fields by name. An expression cannot read
// them, since they are not exported.
func (r Realm) storedFields(ctx context.Context, s structure) (map[string]*value, error) {
	v := s.pointer
	holder, err := r.load(ctx, v.base())
	if v.T.Form == pointerForm && err == nil {
		v = slices.Concat(holder.Fields, holder.List, []value{holder.Value})[v.V.Index]
	}
	stored, failure := r.load(ctx, v.content())
	fields, byName := r.underlying(ctx, v.T).Fields, map[string]*value{}
	for i, f := range fields[:min(len(fields), len(stored.Fields))] {
		byName[f.Name] = &stored.Fields[i]
	}
	return byName, cmp.Or(err, failure)
}

// load returns the object that o refers to, or else o.
func (r Realm) load(ctx context.Context, o object) (object, error) {
	if o.ObjectID == "" {
		return o, nil
	}
	var answer struct{ Value object }
	err := r.ask(ctx, "vm/qobject_json", o.ObjectID, &answer)
	return answer.Value, err
}
