package realm

import (
	"context"
	"go/token"
	"slices"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"

	"gnosketch/internal/chain"
)

// Param is a type that an upload's functions take.
type Param int

const (
	other Param = iota
	Cur         // cur realm
	Int
	String
	Bytes
)

// Function is one of a realm's. One that the realm lacks has only its name.
type Function struct {
	Name         string
	Results      int
	ReturnsError bool // as its last result

	params []Param
}

// Takes reports whether those are the function's parameters.
func (f Function) Takes(params ...Param) bool { return slices.Equal(f.params, params) }

// Function looks one up by name. It does not use vm/qfuncs, which fails on a realm
// that has a variable whose value is a nil interface.
func (r *Realm) Function(ctx context.Context, name string) (Function, error) {
	f := Function{Name: name}
	if !token.IsIdentifier(name) {
		return f, nil
	}
	v, err := r.eval(ctx, name)
	if chain.Refused(err) {
		return f, nil
	}
	if err != nil {
		return f, err
	}
	for _, param := range v.T.Params {
		f.params = append(f.params, param.Type.asParam())
	}
	f.Results = len(v.T.Results)
	f.ReturnsError = f.Results > 0 && v.T.Results[f.Results-1].Type.id() == ".uverse.error"
	return f, nil
}

func (t gnoType) asParam() Param {
	switch {
	case t.id() == ".uverse.realm":
		return Cur
	case t.Code == gnolang.IntType:
		return Int
	case t.Code == gnolang.StringType:
		return String
	case t.Form == sliceForm && !t.Vrd && t.Elt.Code == gnolang.Uint8Type:
		return Bytes
	}
	return other
}

// AskInt returns the result of a function that takes nothing, or 0 if the realm lacks it.
func (r *Realm) AskInt(ctx context.Context, function string) (int, error) {
	v, err := r.eval(ctx, function+"()")
	if chain.Refused(err) {
		return 0, nil
	}
	return v.int(), err
}
