package chain

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/gnolang/gno/gno.land/pkg/gnoclient"
	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	abci "github.com/gnolang/gno/tm2/pkg/bft/abci/types"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/gnopkg"
)

// trialFee is for simulations, which do not check the price.
var trialFee = std.NewFee(BlockGas, Ugnot(1)[0])

// ErrOvertaken marks a transaction that was refused, for good and for free, because
// another has taken its place in the account's sequence.
var ErrOvertaken = errors.New("another transaction of this account is ahead of it")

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
	_, refusal := c.simulate(ctx, tx)
	if err := guard(); err != nil { // which may be why the simulation failed
		return Receipt{}, err
	}
	if errors.As(refusal, &std.OutOfGasError{}) {
		return Receipt{}, fmt.Errorf("%w\nThis chain takes more than the %d gas on offer; add some with -extra-gas", refusal, fee.GasWanted)
	}
	if refusal != nil {
		return Receipt{}, refusal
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
	signed, err := await(ctx, func() (*std.Tx, error) { return signer.SignTx(tx, 0, 0) })
	return signed, explainLock(err)
}

func (c *Client) simulate(ctx context.Context, tx *std.Tx) (Receipt, error) {
	result, err := await(ctx, func() (*abci.ResponseDeliverTx, error) { return c.SimulateResult(tx) })
	if err != nil {
		return Receipt{}, err
	}
	return receiptOf(*result, 0)
}
