package live

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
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

func (v value) bytes() []byte  { return slices.Concat(v.N, make([]byte, 8)) }
func (v value) uint64() uint64 { return binary.LittleEndian.Uint64(v.bytes()) }
func (v value) int64() int64   { return int64(v.uint64()) }
func (v value) int() int       { return int(v.uint64()) }
func (v value) float() float64 { return math.Float64frombits(v.uint64()) }

// content is v.V, or nothing for a nil value.
func (v value) content() object { return *cmp.Or(v.V, &object{}) }

// base returns the array of a new slice, or what a pointer leads into.
func (v value) base() object { return value{V: v.content().Base}.content() }

// asIndex spells a key that is an integer, a bool or plain text, and else gives its position.
func (v value) asIndex(t gnoType, position int) string {
	switch text := v.content().Text; {
	case t.Code == gnolang.StringType && !strings.Contains(text, "\uFFFD") && !strings.Contains(text, "[#"): // a node replaces what is not UTF-8
		return strconv.Quote(text)
	case t.Code == gnolang.BoolType || t.Code >= gnolang.IntType && t.Code <= gnolang.Uint64Type:
		return (&gnolang.TypedValue{T: t.Code, N: [8]byte(v.bytes())}).Sprint(nil)
	}
	return fmt.Sprint("#", position)
}

type gnoType struct {
	Form              string                `json:"@type"`
	Code              gnolang.PrimitiveType `json:"value,string"`
	ID, PkgPath, Name string                // of a declared type, which has an ID or the other two
	Base              *gnoType              // of a declared type
	Elt, Key, Value   *gnoType              // of a pointer, a slice or an array, and of a map
	Fields            []struct {
		Name string
		Type gnoType
	}
}

const pointerForm, interfaceForm, funcForm = "/gno.PointerType", "/gno.InterfaceType", "/gno.FuncType"

func (t gnoType) id() string {
	if t.Name != "" {
		return t.PkgPath + "." + t.Name
	}
	return t.ID
}

// The packages can be in any namespace, and at any version.
var structureType = regexp.MustCompile(`/(bloom(?:/window)?)/v\d+\.Filter$|/(countminsketch(?:/window)?|hyperloglog)/v\d+\.Sketch$|` +
	`/(decaytopk)/v\d+\.Table$|/(throttle)/v\d+\.Limiter$|/(keyset)/v\d+\.Set$|/(keycount)/v\d+\.Counts$`)

// kind returns the package of the structure that t is or points to, or "".
func (t gnoType) kind() string {
	if t.Form == pointerForm && t.Elt != nil {
		t = *t.Elt
	}
	return structureType.ReplaceAllString(structureType.FindString(t.id()), "$1$2$3$4$5$6")
}

// underlying returns what a type is declared as. One that the node does not
// give, since a function declares it, is as closed to a query as a closure.
func (r Realm) underlying(ctx context.Context, t gnoType) gnoType {
	if t.id() == "" {
		return t
	}
	if r.types[t.id()] == nil {
		var text json.RawMessage
		var answer struct{ Type gnoType }
		if r.ask(ctx, "vm/qtype_json", t.id(), &text) == nil { // a part that is nested too deep comes as null
			_ = json.Unmarshal([]byte(strings.ReplaceAll(string(text), ":null", `:{"@type":"`+interfaceForm+`"}`)), &answer)
		}
		r.types[t.id()] = cmp.Or(answer.Type.Base, &gnoType{Form: funcForm})
	}
	return *r.types[t.id()]
}

// untold stands for the kinds in an interface or a closure, which can hold anything.
const untold = "?"

// holds returns the kinds of structure that a type can hold, at any depth.
func (r Realm) holds(ctx context.Context, t *gnoType) (kinds []string) {
	entered := map[string]bool{}
	for next := []*gnoType{t}; len(next) > 0; next = next[1:] {
		if t := next[0]; t == nil || entered[t.id()] {
			continue
		} else if t.kind() != "" {
			kinds = append(kinds, t.kind())
		} else if under := r.underlying(ctx, *t); under.Form == interfaceForm || under.Form == funcForm {
			kinds = append(kinds, untold)
		} else {
			entered[t.id()], next = t.id() != "", append(next, under.Elt, under.Key, under.Value)
			for _, f := range under.Fields {
				next = append(next, &f.Type)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(kinds)))
}
