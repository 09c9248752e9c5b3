package live

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// value is what is needed of a value as a node exports it.
type value struct {
	T gnoType
	N []byte // a number or a bool; empty for zero
	V *object
}

type gnoType struct {
	Form   string   `json:"@type"`
	ID     string   // of a declared type
	Elt    *gnoType // of a pointer, a slice or an array
	Value  *gnoType // of a map
	Code   string   `json:"value"` // of a primitive type; declared so that it is not taken for Value
	Fields []field
}

type field struct {
	Name string
	Type gnoType
}

// object has the fields of each form of a value's content.
type object struct {
	ObjectID     string // of a stored object, for which this is only a reference
	ObjectInfo   struct{ ID, Hash string }
	Text         string  `json:"value"`
	Value        *value  // of a variable on the heap
	Fields, List []value // of a struct, and of an array
	Data         []byte  // of an array of bytes
	Base         *object // of a slice or a pointer
	Index        int     `json:",string"` // of a pointer, in Base
}

var errOddAnswer = errors.New("the node's answer has a form that this tool does not know")

func (v value) uint64() uint64 {
	return binary.LittleEndian.Uint64(slices.Concat(v.N, make([]byte, 8)))
}
func (v value) int64() int64   { return int64(v.uint64()) }
func (v value) int() int       { return int(v.uint64()) }
func (v value) float() float64 { return math.Float64frombits(v.uint64()) }

// content is v.V, or nothing for a nil value.
func (v value) content() object {
	if v.V == nil {
		return object{}
	}
	return *v.V
}

// base returns the array of a new slice, or what a pointer leads into.
func (v value) base() object { return value{V: v.content().Base}.content() }

// pointee returns the type that v points to, or else its own.
func (v value) pointee() (t gnoType, isPointer bool) {
	if v.T.Form == "/gno.PointerType" && v.T.Elt != nil {
		return *v.T.Elt, true
	}
	return v.T, false
}

// eval returns the first result of an expression in the realm's scope.
func (r Realm) eval(ctx context.Context, expression string) (value, error) {
	var answer struct {
		Results []value
		Error   string `json:"@error"`
	}
	switch err := r.ask(ctx, "vm/qeval_json", r.Path+"."+expression, &answer); {
	case err != nil:
		return value{}, err
	case answer.Error != "":
		return value{}, fmt.Errorf("the realm answered %q", answer.Error)
	case len(answer.Results) == 0:
		return value{}, errors.New("it has no value")
	}
	return answer.Results[0], nil
}

// evalBytes is eval for an expression that makes new bytes.
func (r Realm) evalBytes(ctx context.Context, expression string) ([]byte, error) {
	v, err := r.eval(ctx, expression)
	return v.base().Data, err
}

// follow returns the struct that a pointer leads to.
func (r Realm) follow(ctx context.Context, pointer value) (object, error) {
	base, err := r.load(ctx, pointer.base())
	if err != nil {
		return object{}, err
	}
	places, index := slices.Concat(base.Fields, base.List), pointer.content().Index
	if base.Value != nil {
		places = []value{*base.Value}
	}
	if index < 0 || index >= len(places) {
		return object{}, errOddAnswer
	}
	return r.load(ctx, places[index].content())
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

// fieldsOf returns a struct type's fields, and none for another type.
func (r Realm) fieldsOf(ctx context.Context, t gnoType) ([]field, error) {
	if t.ID == "" {
		return t.Fields, nil
	}
	var answer struct{ Type struct{ Base gnoType } }
	err := r.ask(ctx, "vm/qtype_json", t.ID, &answer)
	return answer.Type.Base.Fields, err
}
