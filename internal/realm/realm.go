// Package realm reads the structures in a deployed realm, and sends nothing. Search
// finds them, Describe gives one's facts, and Read fetches its encoding.
package realm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/gnovm/pkg/gnolang"

	"gnosketch/internal/chain"
)

// Realm is a realm on a client's chain.
type Realm struct {
	Path   string
	client *chain.Client
	types  map[string]gnoType // what each is declared as

	// silence is why a query had no answer. No other is then tried, since each could take as long.
	silence error
}

// Open checks that the node is up to date, and has a realm at path.
func Open(ctx context.Context, client *chain.Client, path string) (*Realm, error) {
	if !gnolang.IsRealmPath(path) {
		return nil, errors.New("give -realm a realm's whole path, such as gno.land/r/NAME/blocklist")
	}
	if err := client.CheckUpToDate(ctx); err != nil {
		return nil, err
	}
	r := &Realm{Path: path, client: client, types: map[string]gnoType{}}
	_, err := r.eval(ctx, "true")
	if errors.As(err, &vm.InvalidPkgPathError{}) {
		return nil, fmt.Errorf("the chain has no realm at %s, or holds it for approval still", path)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Silence returns the error of the query that the node did not answer, if there was one.
func (r *Realm) Silence() error { return r.silence }

func (r *Realm) ask(ctx context.Context, query, data string, answer any) error {
	if r.silence != nil {
		return r.silence
	}
	text, err := r.client.AskContext(ctx, query, data)
	if err == nil {
		err = json.Unmarshal([]byte(text), answer)
	}
	if err == nil || chain.Refused(err) {
		return err
	}
	r.silence = fmt.Errorf("stopped, since the node did not answer a query: %w", err)
	return r.silence
}

// eval returns the first result of an expression in the realm's scope.
func (r *Realm) eval(ctx context.Context, expression string) (value, error) {
	if !isCall(expression) { // the node would make it one, and hide a variable named x
		expression = "func() any { return " + expression + " }()"
	}
	var answer struct {
		Results []value
		Error   string `json:"@error"`
	}
	if err := r.ask(ctx, "vm/qeval_json", r.Path+"."+expression, &answer); err != nil {
		return value{}, err
	}
	if answer.Error != "" {
		return value{}, fmt.Errorf("the realm answered %q", answer.Error)
	}
	if len(answer.Results) == 0 {
		return value{}, errors.New("it has no value")
	}
	return answer.Results[0], nil
}

// evalBytes is eval for an expression that makes new bytes.
func (r *Realm) evalBytes(ctx context.Context, expression string) ([]byte, error) {
	v, err := r.eval(ctx, expression)
	return v.base().Data, err
}

// evalEach evaluates expressions in one query, and so at one height.
func (r *Realm) evalEach(ctx context.Context, expressions ...string) ([]value, error) {
	list, err := r.eval(ctx, "[]any{"+strings.Join(expressions, ", ")+"}")
	if err != nil {
		return nil, err
	}
	values := list.base().List
	if len(values) != len(expressions) {
		return nil, fmt.Errorf("the node gave %d values for %d expressions", len(values), len(expressions))
	}
	return values, nil
}

// accepts reports whether a statement about a name compiles and runs.
func (r *Realm) accepts(ctx context.Context, statement, name string) bool {
	_, err := r.eval(ctx, apply("func() bool { "+statement+"; return true }()", name))
	return err == nil
}
