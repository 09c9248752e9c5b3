// Package transfer moves encodings between files and realms: Pull reads a
// realm's structure with queries, and a Plan sends a filter in pieces.
package transfer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/gnovm/pkg/gnolang"

	"gnosketch/internal/chain"
)

// Realm is a realm on a client's chain.
type Realm struct {
	*chain.Client
	Path      string
	functions vm.FunctionSignatures
}

// OpenRealm checks that the chain has a realm at path.
func OpenRealm(ctx context.Context, client *chain.Client, path string) (Realm, error) {
	r := Realm{Client: client, Path: path}
	if !gnolang.IsRealmPath(path) {
		return r, errors.New("give -realm a realm's whole path, such as gno.land/r/NAME/blocklist")
	}
	if _, err := client.Height(ctx); err != nil {
		return r, fmt.Errorf("no gno.land node answers at that remote: %w", err)
	}
	err := r.ask(ctx, "vm/qfuncs", path, &r.functions)
	if errors.As(err, &vm.InvalidPkgPathError{}) {
		return r, fmt.Errorf("the chain has no realm at %s, or holds it for approval still", path)
	}
	return r, err
}

func (r Realm) ask(ctx context.Context, query, data string, answer any) error {
	text, err := r.AskContext(ctx, query, data)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), answer)
}

// function returns an exported function's signature, if it takes these types.
func (r Realm) function(name string, types ...string) (vm.FunctionSignature, bool) {
	for _, f := range r.functions {
		if f.FuncName == name && slices.EqualFunc(f.Params, types, func(param vm.NamedType, want string) bool {
			return param.Type == want || want == "realm" && chain.IsRealmType(param.Type)
		}) {
			return f, true
		}
	}
	return vm.FunctionSignature{}, false
}

// value is what is needed of a value as a node exports it.
type value struct {
	T struct{ Elt struct{ ID string } } // the type that a pointer leads to
	V *struct {
		Base struct{ Data []byte } // a slice's bytes, unless they are stored
	}
}

var structureType = regexp.MustCompile(`/(bloom)/v\d+\.Filter$|/(countminsketch|hyperloglog)/v\d+\.Sketch$|/(decaytopk)/v\d+\.Table$`)

// kind returns the package of the structure that v points to, if that has an encoding.
func (v value) kind() string {
	if match := structureType.FindStringSubmatch(v.T.Elt.ID); match != nil {
		return strings.Join(match[1:], "")
	}
	return ""
}

// variables returns the names of the realm's structures of a kind, or for "" of any.
func (r Realm) variables(ctx context.Context, kind string) (names []string, err error) {
	var all struct {
		Names  []string
		Values []value
	}
	if err := r.ask(ctx, "vm/qpkg_json", r.Path, &all); err != nil {
		return nil, err
	}
	for i, v := range all.Values {
		if i < len(all.Names) && token.IsIdentifier(all.Names[i]) && v.V != nil && v.kind() != "" && (kind == "" || v.kind() == kind) {
			names = append(names, all.Names[i])
		}
	}
	return names, nil
}

// eval returns the first result of an expression in the realm's scope.
func (r Realm) eval(ctx context.Context, format string, args ...any) (value, error) {
	var answer struct {
		Results []value
		Error   string `json:"@error"`
	}
	switch err := r.ask(ctx, "vm/qeval_json", r.Path+"."+fmt.Sprintf(format, args...), &answer); {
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
func (r Realm) evalBytes(ctx context.Context, format string, args ...any) ([]byte, error) {
	v, err := r.eval(ctx, format, args...)
	if err != nil || v.V == nil {
		return nil, err
	}
	return v.V.Base.Data, nil
}

// kindOf returns the kind of structure that a variable points to, or "".
func (r Realm) kindOf(ctx context.Context, variable string) (string, error) {
	if _, err := parser.ParseExpr(variable); err != nil {
		return "", fmt.Errorf("%q is not a variable, such as list or state.list", variable)
	}
	v, err := r.eval(ctx, "%s", variable)
	switch {
	case chain.Undeclared(err):
		return "", fmt.Errorf("%s has no variable %s%s", r.Path, variable, r.offer(ctx))
	case chain.TooLarge(err):
		return "", err
	case err != nil:
		cause, _, _ := strings.Cut(err.Error(), ":\n") // the compiler's stack follows
		return "", fmt.Errorf("cannot read %s: %s", variable, strings.TrimPrefix(cause, ":0:0: "))
	case v.kind() != "" && v.V == nil:
		return "", fmt.Errorf("%s is nil", variable)
	}
	return v.kind(), nil
}

// offer ends a message with the variables that the user may have meant.
func (r Realm) offer(ctx context.Context) string {
	if names, _ := r.variables(ctx, ""); len(names) > 0 {
		return "; try " + strings.Join(names, " or ")
	}
	return ""
}
