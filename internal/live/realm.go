// Package live works on the structures in a deployed realm: Status describes
// them, Pull reads one's encoding, and a Plan sends one.
package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/gnovm/pkg/gnolang"

	"gnosketch/internal/chain"
)

// Realm is a realm on a client's chain.
type Realm struct {
	*chain.Client
	Path string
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
	_, err := r.eval(ctx, "true")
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

// abciError is a node's refusal, as opposed to a failure to reach it.
type abciError interface{ AssertABCIError() }

func refused(err error) bool { return errors.As(err, new(abciError)) }
