package live

import (
	"cmp"
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"gnosketch/internal/chain"
)

// structure is one of the library's, in a realm.
type structure struct {
	name    string // an expression in the realm's scope
	kind    string // its package's name
	pointer value
	address string // an expression for pointer
}

// The packages can be in any namespace, and at any version.
var structureType = regexp.MustCompile(`/(bloom(?:/window)?)/v\d+\.Filter$|/(countminsketch(?:/window)?|hyperloglog)/v\d+\.Sketch$|` +
	`/(decaytopk)/v\d+\.Table$|/(throttle)/v\d+\.Limiter$|/(keyset)/v\d+\.Set$`)

// kind returns the package of the structure that v is or points to, or "".
func (v value) kind() string {
	t, _ := v.pointee()
	if match := structureType.FindStringSubmatch(t.ID); match != nil {
		return strings.Join(match[1:], "")
	}
	return ""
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

// open evaluates an expression. If that is not a structure, the result has no kind.
func (r Realm) open(ctx context.Context, name string) (structure, error) {
	if _, err := parser.ParseExpr(name); err != nil {
		return structure{}, fmt.Errorf("%q is not a variable, such as list or state.list", name)
	}
	v, err := r.eval(ctx, name)
	s := structure{name: name, kind: v.kind(), pointer: v, address: name}
	if _, isPointer := v.pointee(); s.kind != "" && !isPointer {
		s.address = "&(" + name + ")"
		if s.pointer, err = r.eval(ctx, s.address); err == nil && s.pointer.kind() == "" {
			return s, fmt.Errorf("%s holds a copy of a %s in an interface, where its methods cannot be called; a pointer would do", name, s.kind)
		}
	}
	switch {
	case chain.Undeclared(err):
		return s, fmt.Errorf("%s has no variable %s%s", r.Path, name, r.offer(ctx))
	case chain.TooLarge(err):
		return s, err
	case err != nil:
		return s, fmt.Errorf("cannot read %s: %s", name, chain.Cause(err))
	case s.kind != "" && v.V == nil:
		return s, fmt.Errorf("%s is nil", name)
	}
	return s, nil
}

// all returns the names of the structures in the realm's variables, their
// fields and their items, of one kind or for "" of any.
func (r Realm) all(ctx context.Context, kind string) (names []string, err error) {
	var declared struct {
		Names  []string
		Values []value
	}
	if err := r.ask(ctx, "vm/qpkg_json", r.Path, &declared); err != nil {
		return nil, err
	}
	for i, v := range declared.Values {
		if i < len(declared.Names) && token.IsIdentifier(declared.Names[i]) {
			found, err := r.within(ctx, kind, declared.Names[i], v)
			if err != nil {
				return nil, err
			}
			names = append(names, found...)
		}
	}
	return names, nil
}

// within is all for the value of one expression. Above are the types that led to
// it. None is entered twice, so the search does not run along a list or a tree.
func (r Realm) within(ctx context.Context, kind, name string, v value, above ...string) (names []string, err error) {
	t, isPointer := v.pointee()
	switch {
	case v.V == nil || v.kind() != "" && kind != "" && v.kind() != kind:
		return nil, nil
	case v.kind() != "":
		return []string{name}, nil
	case t.ID != "" && slices.Contains(above, t.ID):
		return nil, nil
	}
	if item := cmp.Or(t.Elt, t.Value); item != nil && !isPointer && (value{T: *item}).kind() != "" {
		return r.items(ctx, kind, name)
	}
	fields, err := r.fieldsOf(ctx, t)
	if err != nil && !refused(err) { // a type that a function declares is not stored
		return nil, err
	}
	ownType, own := strings.CutPrefix(t.ID, r.Path+".")
	if isPointer {
		ownType = "*" + ownType
	}
	for _, f := range fields {
		if f.Type.Form == "/gno.PrimitiveType" || !own && t.ID != "" && !token.IsExported(f.Name) {
			continue
		}
		child := name + "." + f.Name
		v, err := r.eval(ctx, child)
		if refused(err) && own { // the struct is in an interface
			child = name + ".(" + ownType + ")." + f.Name
			v, err = r.eval(ctx, child)
		}
		if err != nil && !refused(err) {
			return nil, err
		}
		found, err := r.within(ctx, kind, child, v, append(above, t.ID)...)
		if err != nil {
			return nil, err
		}
		names = append(names, found...)
	}
	return names, nil
}

// items is within for a slice, an array or a map of structures.
func (r Realm) items(ctx context.Context, kind, name string) (names []string, _ error) {
	keys, err := r.eval(ctx, "func() (keys []any) { for key := range "+name+" { keys = append(keys, key) }; return }()")
	for _, key := range keys.base().List {
		item := fmt.Sprintf("%s[%d]", name, key.int64())
		if key.V != nil {
			item = fmt.Sprintf("%s[%q]", name, key.content().Text)
		}
		v, err := r.eval(ctx, item)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %s", item, chain.Cause(err))
		}
		found, _ := r.within(ctx, kind, item, v) // it asks nothing about a structure
		names = append(names, found...)
	}
	return names, err
}

// offer ends a message with the variables that the user may have meant.
func (r Realm) offer(ctx context.Context) string {
	if names, _ := r.all(ctx, ""); len(names) > 0 {
		return "; try " + strings.Join(names, " or ")
	}
	return ""
}
