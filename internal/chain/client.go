package chain

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gnolang/gno/gno.land/pkg/gnoclient"
	"github.com/gnolang/gno/gno.land/pkg/gnoland/ugnot"
	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	events "github.com/gnolang/gno/gnovm/stdlibs/chain"
	abci "github.com/gnolang/gno/tm2/pkg/bft/abci/types"
	rpcclient "github.com/gnolang/gno/tm2/pkg/bft/rpc/client"
	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/source"
)

// commitTimeout lets a slow machine run a transaction that fills a block.
const commitTimeout = 2 * time.Minute

// Signer is an account's key, wherever that is kept.
type Signer interface {
	PubKey() crypto.PubKey
	Sign(payload []byte) ([]byte, error)
}

// Client sends one account's transactions to a node, and queries it.
type Client struct {
	gnoclient.Client
	ChainID string
	signer  Signer
}

// Receipt is what the chain reported of a transaction.
type Receipt struct {
	Gas    int64
	Bytes  int64 // by which storage grew
	Height int64
	Result string
	Events []abci.Event
}

// Ugnot returns an amount of the chain's coin.
func Ugnot(amount int64) std.Coins { return std.Coins{std.NewCoin(ugnot.Denom, amount)} }

// Dial returns a client. It does not yet contact the node.
func Dial(remote, chainID string, signer Signer) (*Client, error) {
	rpc, err := rpcclient.NewHTTPClient(remote, rpcclient.WithRequestTimeout(commitTimeout))
	if err != nil {
		return nil, err
	}
	return &Client{Client: gnoclient.Client{RPCClient: rpc}, ChainID: chainID, signer: signer}, nil
}

// Address returns the account's address.
func (c *Client) Address() crypto.Address { return c.signer.PubKey().Address() }

// AddPackage returns the message that deploys p for a deposit of at most maxDeposit ugnot.
func (c *Client) AddPackage(p source.Package, maxDeposit int64) std.Msg {
	msg := vm.NewMsgAddPackage(c.Address(), p.Path, p.MemFiles())
	msg.MaxDeposit = Ugnot(maxDeposit)
	return msg
}

// Sign returns the account's next transaction.
func (c *Client) Sign(fee std.Fee, msg std.Msg) (*std.Tx, error) {
	account, _, err := c.QueryAccount(c.Address())
	if err != nil {
		return nil, err
	}
	tx := &std.Tx{Msgs: []std.Msg{msg}, Fee: fee}
	payload, err := tx.GetSignBytes(c.ChainID, account.AccountNumber, account.Sequence)
	if err != nil {
		return nil, err
	}
	signature, err := c.signer.Sign(payload)
	tx.Signatures = []std.Signature{{PubKey: c.signer.PubKey(), Signature: signature}}
	return tx, err
}

// Send signs a transaction and waits for its block.
func (c *Client) Send(ctx context.Context, fee std.Fee, msg std.Msg) (Receipt, error) {
	if err := ctx.Err(); err != nil {
		return Receipt{}, err
	}
	tx, err := c.Sign(fee, msg)
	if err != nil {
		return Receipt{}, err
	}
	return c.Broadcast(tx)
}

// Broadcast sends a signed transaction and waits for its block. One that fails
// in a block has a receipt too.
func (c *Client) Broadcast(tx *std.Tx) (Receipt, error) {
	result, err := c.BroadcastTxCommit(tx)
	if result == nil {
		return Receipt{}, err
	}
	delivered := result.DeliverTx
	receipt := Receipt{Gas: delivered.GasUsed, Height: result.Height, Result: string(delivered.Data), Events: delivered.Events}
	for _, event := range delivered.Events {
		switch event := event.(type) {
		case events.StorageDepositEvent:
			receipt.Bytes += event.BytesDelta
		case events.StorageUnlockEvent:
			receipt.Bytes += event.BytesDelta
		}
	}
	return receipt, errors.Join(refusal(result.CheckTx.ResponseBase), refusal(delivered.ResponseBase))
}

// Try returns the error that a signed transaction would meet, at no cost.
func (c *Client) Try(tx *std.Tx) error {
	result, err := c.SimulateResult(tx)
	if err != nil {
		return err
	}
	return refusal(result.ResponseBase)
}

// refusal returns a response's error. A node gives its kind alone, and buries
// the cause in a log, among Go stack traces.
func refusal(response abci.ResponseBase) error {
	if response.Error == nil {
		return nil
	}
	_, trace, _ := strings.Cut(response.Log, "Msg Traces:\n")
	trace, _, _ = strings.Cut(trace, "\n")
	if _, cause, ok := strings.Cut(trace, " - "); ok {
		return fmt.Errorf("%w: %s", response.Error, cause)
	}
	return response.Error
}

// Ask returns the answer to an ABCI query.
func (c *Client) Ask(path, data string) (string, error) {
	result, err := c.Query(gnoclient.QueryCfg{Path: path, Data: []byte(data)})
	if result == nil {
		return "", err
	}
	return string(result.Response.Data), refusal(result.Response.ResponseBase)
}

// EvalInt returns the value of an integer expression in a realm.
func (c *Client) EvalInt(realm, expression string) (int64, error) {
	answer, err := c.Ask("vm/qeval", realm+"."+expression)
	if err != nil {
		return 0, err
	}
	number, _, _ := strings.Cut(strings.TrimPrefix(answer, "("), " ")
	return strconv.ParseInt(number, 10, 64)
}

// Storage returns the bytes that a realm holds a deposit for.
func (c *Client) Storage(realm string) (bytes int64, err error) {
	answer, err := c.Ask("vm/qstorage", realm)
	if err == nil {
		_, err = fmt.Sscanf(answer, "storage: %d", &bytes)
	}
	return bytes, err
}
