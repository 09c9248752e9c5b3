package chain

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gnolang/gno/gno.land/pkg/gnoclient"
	"github.com/gnolang/gno/gno.land/pkg/gnoland/ugnot"
	rpcclient "github.com/gnolang/gno/tm2/pkg/bft/rpc/client"
	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/gnopkg"
)

// requestTimeout lets a slow machine answer a query that takes a block's gas.
const requestTimeout = 2 * time.Minute

// Client queries a node, and sends it one account's transactions.
type Client struct {
	gnoclient.Client
	ChainID  string
	Patience time.Duration // how long to look for a transaction that the node has taken
	key      *Key
}

// Dial returns a client. It does not yet contact the node. With a nil key it can only query.
func Dial(remote, chainID string, key *Key) (*Client, error) {
	rpc, err := rpcclient.NewHTTPClient(remote, rpcclient.WithRequestTimeout(requestTimeout))
	if err != nil {
		return nil, err
	}
	return &Client{Client: gnoclient.Client{RPCClient: rpc}, ChainID: chainID, Patience: 2 * time.Minute, key: key}, nil
}

// Address returns the account's address.
func (c *Client) Address() crypto.Address { return c.key.Address() }

// Height returns the height of the last block whose changes a query sees.
func (c *Client) Height(ctx context.Context) (int64, error) {
	status, err := c.RPCClient.Status(ctx, nil)
	if err != nil {
		return 0, err
	}
	return status.SyncInfo.LatestBlockHeight, nil
}

// AskContext returns the answer to an ABCI query at the latest height.
func (c *Client) AskContext(ctx context.Context, path, data string) (string, error) {
	result, err := c.RPCClient.ABCIQuery(ctx, path, []byte(data))
	if err != nil {
		return "", err
	}
	return string(result.Response.Data), refusal(result.Response.ResponseBase)
}

// Ask is AskContext where nothing need cancel it.
func (c *Client) Ask(path, data string) (string, error) {
	return c.AskContext(context.Background(), path, data)
}

// EvalInt returns the value of an integer expression in a realm.
func (c *Client) EvalInt(realm, expression string) (n int64, err error) {
	answer, err := c.Ask("vm/qeval", realm+"."+expression)
	if err == nil {
		_, err = fmt.Sscanf(answer, "(%d", &n)
	}
	return n, err
}

// Storage returns the bytes that a realm holds a deposit for.
func (c *Client) Storage(realm string) (bytes int64, err error) {
	answer, err := c.Ask("vm/qstorage", realm)
	if err == nil {
		_, err = fmt.Sscanf(answer, "storage: %d", &bytes)
	}
	return bytes, err
}

// Code returns the code of a live package.
func (c *Client) Code(ctx context.Context, pkgPath string) (gnopkg.Package, error) {
	p := gnopkg.Inline(pkgPath, "")
	delete(p.Files, "main.gno") // the plain gnomod.toml stays, since the chain edits its own
	listing, err := c.AskContext(ctx, "vm/qfile", pkgPath)
	for name := range strings.SplitSeq(listing, "\n") {
		if err == nil && gnopkg.IsCode(name) {
			p.Files[name], err = c.AskContext(ctx, "vm/qfile", pkgPath+"/"+name)
		}
	}
	if err != nil {
		return p, fmt.Errorf("reading %s: %w", pkgPath, err)
	}
	return p, nil
}

// Balance returns the account's ugnot.
func (c *Client) Balance(ctx context.Context) (int64, error) {
	coins, err := await(ctx, func() (std.Coins, error) {
		coins, _, err := c.QueryBalance(c.Address())
		return coins, err
	})
	return coins.AmountOf(ugnot.Denom), err
}

// await returns what call does, or leaves it behind when ctx ends. Neither
// gnoclient nor a signing device takes a context.
func await[T any](ctx context.Context, call func() (T, error)) (none T, _ error) {
	if err := ctx.Err(); err != nil {
		return none, err
	}
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
