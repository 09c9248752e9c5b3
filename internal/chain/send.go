package chain

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	"github.com/gnolang/gno/gno.land/pkg/gnoclient"
	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	events "github.com/gnolang/gno/gnovm/stdlibs/chain"
	"github.com/gnolang/gno/tm2/pkg/amino"
	abci "github.com/gnolang/gno/tm2/pkg/bft/abci/types"
	rpctypes "github.com/gnolang/gno/tm2/pkg/bft/rpc/lib/types"
	bft "github.com/gnolang/gno/tm2/pkg/bft/types"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/gnopkg"
)

// rpcInternalError is JSON-RPC's code for a request that was read and then failed.
const rpcInternalError = -32603

// trialFee is for simulations, which do not check the price.
var trialFee = std.NewFee(BlockGas, Ugnot(1)[0])

// Receipt is what the chain reported of a transaction.
type Receipt struct {
	Gas    int64
	Bytes  int64 // by which storage grew
	Stored int64 // the same, but for the calls in which it shrank
	Height int64
	Result string
	Events []abci.Event
}

// Unconfirmed is the error for a transaction that has left this machine, and
// has been neither refused nor seen in a block.
type Unconfirmed struct {
	Hash  []byte
	Cause error
}

func (e *Unconfirmed) Error() string {
	return fmt.Sprintf("%s; transaction %s was sent, and may still land and be charged", e.Cause, base64.StdEncoding.EncodeToString(e.Hash))
}

func (e *Unconfirmed) Unwrap() error { return e.Cause }

// ErrInterrupted is the cause when the user has stopped the sending.
var ErrInterrupted = errors.New("interrupted")

// ErrOvertaken marks a transaction that was refused, for good and for free, because
// another has taken its place in the account's sequence.
var ErrOvertaken = errors.New("another transaction of this account is ahead of it")

// OrInterrupted returns err, unless that only says which request the end of ctx cut short.
func OrInterrupted(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil && !errors.As(err, new(*Unconfirmed)) {
		return ErrInterrupted
	}
	return err
}

// AddPackage returns the message that deploys p for a deposit of at most maxDeposit ugnot.
func (c *Client) AddPackage(p gnopkg.Package, maxDeposit int64) std.Msg {
	msg := vm.NewMsgAddPackage(c.Address(), p.Path, p.MemFiles())
	msg.MaxDeposit = Ugnot(maxDeposit)
	return msg
}

// Estimate simulates calls with no signature, so it needs no password.
func (c *Client) Estimate(ctx context.Context, msgs ...std.Msg) (Receipt, error) {
	return c.simulate(ctx, &std.Tx{
		Msgs:       msgs,
		Fee:        trialFee,
		Signatures: []std.Signature{{PubKey: c.key.info.GetPubKey()}},
	})
}

// Quote is Estimate for a deployment, which a node simulates only if it is signed.
// What it signs offers too small a fee to be sent.
func (c *Client) Quote(ctx context.Context, p gnopkg.Package) (Receipt, error) {
	tx, err := c.Sign(ctx, std.Tx{Msgs: []std.Msg{c.AddPackage(p, unlimitedDeposit)}, Fee: trialFee})
	if err != nil {
		return Receipt{}, err
	}
	return c.simulate(ctx, tx)
}

// Submit sends a transaction that costs real money: it simulates it first, so
// that a refusal is free. The receipt is this call's alone.
//
// If guard is not nil, its error stops the transaction. It runs before signing, and
// again as late as it can. The account's sequence is then fixed: an earlier transaction
// that lands later than that voids this one, so nothing is paid for twice.
func (c *Client) Submit(ctx context.Context, fee std.Fee, guard func() error, msgs ...std.Msg) (Receipt, error) {
	if guard == nil {
		guard = func() error { return nil }
	}
	if err := guard(); err != nil {
		return Receipt{}, err
	}
	// Without the memo, two runs could sign the same bytes, and each take the one transaction for its own.
	tx, err := c.Sign(ctx, std.Tx{Msgs: msgs, Fee: fee, Memo: rand.Text()})
	if err != nil {
		return Receipt{}, err
	}
	if _, err = c.simulate(ctx, tx); errors.As(err, &std.OutOfGasError{}) {
		err = fmt.Errorf("%w\nThis chain takes more than the %d gas on offer; add some with -extra-gas", err, fee.GasWanted)
	}
	if err := cmp.Or(guard(), err); err != nil {
		return Receipt{}, err
	}
	receipt, err := c.Broadcast(ctx, tx)
	switch {
	case errors.As(err, &std.InsufficientFeeError{}):
		err = fmt.Errorf("%w\nNothing was charged for it; offer what the node asks with -gas-price", err)
	case errors.As(err, &std.UnauthorizedError{}) && receipt.Height == 0: // the simulation accepted this signature
		err = fmt.Errorf("%w, so this one was not sent or charged; wait for that one to land", ErrOvertaken)
	}
	return receipt, err
}

// Send signs a transaction and waits for its block, with no simulation.
func (c *Client) Send(ctx context.Context, fee std.Fee, msgs ...std.Msg) (Receipt, error) {
	tx, err := c.Sign(ctx, std.Tx{Msgs: msgs, Fee: fee})
	if err != nil {
		return Receipt{}, err
	}
	return c.Broadcast(ctx, tx)
}

// Sign makes tx the account's next transaction.
func (c *Client) Sign(ctx context.Context, tx std.Tx) (*std.Tx, error) {
	signer := gnoclient.Client{RPCClient: c.RPCClient, Signer: gnoclient.SignerFromKeybase{
		Keybase: c.key.keybase, Account: c.key.info.GetName(), Password: c.key.password, ChainID: c.ChainID,
	}}
	return await(ctx, func() (*std.Tx, error) { return signer.SignTx(tx, 0, 0) })
}

func (c *Client) simulate(ctx context.Context, tx *std.Tx) (Receipt, error) {
	result, err := await(ctx, func() (*abci.ResponseDeliverTx, error) { return c.SimulateResult(tx) })
	if err != nil {
		return Receipt{}, err
	}
	return receiptOf(*result, 0)
}

// Broadcast sends a signed transaction, and returns its receipt once it has read
// that back from a block. One that fails in a block has a receipt too.
//
// It does not use broadcast_tx_commit, which gives up after 10 seconds on a
// transaction that the node keeps.
func (c *Client) Broadcast(ctx context.Context, signed *std.Tx) (Receipt, error) {
	encoded, err := amino.Marshal(signed)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return Receipt{}, err
	}
	tx, patience := bft.Tx(encoded), c.Patience
	doubt := fmt.Errorf("no block had it after %s", patience)

	briefly, cancel := context.WithTimeout(ctx, patience/8)
	defer cancel()
	answer, err := c.RPCClient.BroadcastTxSync(briefly, tx)
	var rejected *rpctypes.RPCError
	switch {
	case errors.As(err, &rejected) && rejected.Code != rpcInternalError: // the node did not read the request
		return Receipt{}, err
	case hasNoRoom(err):
		return Receipt{}, fmt.Errorf("the node had no room for the transaction, so nothing was charged for it: %w", err)
	case err == nil && answer.Error != nil:
		return Receipt{}, refusal(abci.ResponseBase{Error: answer.Error, Log: answer.Log})
	case err == nil && bytes.Equal(answer.Hash, tx.Hash()):
	case alreadySent(err): // something on the way repeated the request
	case err != nil: // the answer may be all that was lost
		doubt, patience = fmt.Errorf("the broadcast failed: %w", err), patience/8
	default:
		doubt, patience = errors.New("the node did not acknowledge the broadcast"), patience/8
	}

	for start := time.Now(); time.Since(start) < patience; {
		// A local block takes milliseconds, and a public one seconds.
		select {
		case <-time.After(min(time.Second, 2*time.Millisecond+time.Since(start)/8)):
		case <-ctx.Done():
			return Receipt{}, &Unconfirmed{tx.Hash(), ErrInterrupted}
		}
		found, err := c.RPCClient.Tx(ctx, tx.Hash())
		if err != nil || found.Height <= 0 || !bytes.Equal(found.Tx, tx) {
			continue
		}
		// A node lists a transaction before its queries see the changes.
		if height, err := c.Height(ctx); err == nil && height >= found.Height {
			return receiptOf(found.TxResult, found.Height)
		}
	}
	return Receipt{}, &Unconfirmed{tx.Hash(), doubt}
}

func receiptOf(result abci.ResponseDeliverTx, height int64) (Receipt, error) {
	receipt := Receipt{Gas: result.GasUsed, Height: height, Result: string(result.Data), Events: result.Events}
	for _, event := range result.Events {
		switch event := event.(type) {
		case events.StorageDepositEvent:
			receipt.Bytes += event.BytesDelta
			receipt.Stored += event.BytesDelta
		case events.StorageUnlockEvent:
			receipt.Bytes += event.BytesDelta
		}
	}
	return receipt, refusal(result.ResponseBase)
}
