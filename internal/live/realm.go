// Package live works on the structures in a deployed realm: Status describes
// them, Pull reads one's encoding, and a Plan sends one.
package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/gnovm/pkg/gnolang"
	abci "github.com/gnolang/gno/tm2/pkg/bft/abci/types"

	"gnosketch/internal/chain"
)

// Realm is a realm on a client's chain.
type Realm struct {
	*chain.Client
	Path   string
	types  map[string]*gnoType // what each is declared as
	giveUp func(error)         // ends a run of queries when the node does not answer one
}

// OpenRealm checks that the chain has a realm at path.
func OpenRealm(ctx context.Context, client *chain.Client, path string) (Realm, error) {
	r := Realm{client, path, map[string]*gnoType{}, func(error) {}}
	if !gnolang.IsRealmPath(path) {
		return r, errors.New("give -realm a realm's whole path, such as gno.land/r/NAME/blocklist")
	}
	_, err := r.eval(ctx, "true")
	if errors.As(err, &vm.InvalidPkgPathError{}) {
		return r, fmt.Errorf("the chain has no realm at %s, or holds it for approval still", path)
	} else if err != nil && !refused(err) {
		return r, fmt.Errorf("no gno.land node answers at that remote: %w", err)
	}
	return r, err
}

func (r Realm) ask(ctx context.Context, query, data string, answer any) error {
	text, err := r.AskContext(ctx, query, data)
	if err == nil {
		err = json.Unmarshal([]byte(text), answer)
	}
	if err != nil && !refused(err) {
		r.giveUp(fmt.Errorf("stopped, since the node did not answer a query: %w", err))
	}
	return err
}

// refused tells a node's refusal from a failure to reach it.
func refused(err error) bool { return errors.As(err, new(abci.Error)) }

// eval returns the first result of an expression in the realm's scope.
func (r Realm) eval(ctx context.Context, expression string) (value, error) {
	parsed, _ := parser.ParseExpr(expression)
	if _, isCall := parsed.(*ast.CallExpr); !isCall { // the node would make it one, and hide a variable named x
		expression = "func() any { return " + expression + " }()"
	}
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

func (r Realm) accepts(ctx context.Context, statement, name string) bool {
	_, err := r.eval(ctx, apply("func() bool { "+statement+"; return true }()", name))
	return err == nil
}
