package realm

// These types decode a node's JSON. gno's own cannot: vm/qtype_json writes types in
// a form of its own, and one form of type must serve all the queries.

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
)

// value is what is needed of a value as a node exports it.
type value struct {
	T gnoType
	N []byte // a number or a bool; empty for zero
	V *object
}

// object has the fields of each form of a value's content.
type object struct {
	ObjectID     string  // of a stored object, for which this is only a reference
	Text         string  `json:"value"`
	Value        value   // of a variable on the heap
	Fields, List []value // of a struct, and of an array
	Data         []byte  // of an array of bytes
	Base         *object // of a slice or a pointer
	Index        int     `json:",string"` // of a pointer, in Base
}

func (v value) number() (n [8]byte) {
	copy(n[:], v.N)
	return n
}

func (v value) uint64() uint64 {
	n := v.number()
	return binary.LittleEndian.Uint64(n[:])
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

// place is where in the realm's storage a pointer leads.
type place struct {
	objectID string // empty if that is not stored
	index    int
}

func (v value) target() place { return place{v.base().ObjectID, v.content().Index} }

// asIndex spells a key that is an integer, a bool or plain text, and else gives its position.
func (v value) asIndex(t gnoType, position int) string {
	text := v.content().Text
	isPlain := !strings.Contains(text, "\uFFFD") && !strings.Contains(text, "[#") // a node replaces what is not UTF-8
	isInteger := t.Code >= gnolang.IntType && t.Code <= gnolang.Uint64Type
	switch {
	case t.Code == gnolang.StringType && isPlain:
		return strconv.Quote(text)
	case t.Code == gnolang.BoolType || isInteger:
		return (&gnolang.TypedValue{T: t.Code, N: v.number()}).Sprint(nil)
	}
	return fmt.Sprint("#", position)
}

// load returns the object that o refers to, or else o.
func (r *Realm) load(ctx context.Context, o object) (object, error) {
	if o.ObjectID == "" {
		return o, nil
	}
	var answer struct{ Value object }
	err := r.ask(ctx, "vm/qobject_json", o.ObjectID, &answer)
	return answer.Value, err
}
