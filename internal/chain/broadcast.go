package chain

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	"github.com/gnolang/gno/tm2/pkg/amino"
	abci "github.com/gnolang/gno/tm2/pkg/bft/abci/types"
	rpctypes "github.com/gnolang/gno/tm2/pkg/bft/rpc/lib/types"
	bft "github.com/gnolang/gno/tm2/pkg/bft/types"
	"github.com/gnolang/gno/tm2/pkg/std"
)

// rpcInternalError is JSON-RPC's code for a request that was read and then failed.
const rpcInternalError = -32603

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

// OrInterrupted returns err, unless that only says which request the end of ctx cut short.
func OrInterrupted(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil && !errors.As(err, new(*Unconfirmed)) {
		return ErrInterrupted
	}
	return err
}

// Broadcast sends a signed transaction, and returns its receipt once it has read
// that back from a block. One that fails in a block has a receipt too.
//
// It does not use broadcast_tx_commit, which gives up after 10 seconds on a
// transaction that the node keeps.
func (c *Client) Broadcast(ctx context.Context, signed *std.Tx) (Receipt, error) {
	encoded, err := amino.Marshal(signed)
	if err != nil {
		return Receipt{}, err
	}
	if err := ctx.Err(); err != nil {
		return Receipt{}, err
	}
	tx := bft.Tx(encoded)
	doubt, err := c.offer(ctx, tx)
	if err != nil {
		return Receipt{}, err
	}
	if doubt != nil {
		return c.awaitBlock(ctx, tx, c.Patience/8, doubt)
	}
	return c.awaitBlock(ctx, tx, c.Patience, fmt.Errorf("no block had it after %s", c.Patience))
}

// offer hands tx to the node. It returns a doubt if the node may or may not have it,
// and an error only if it certainly has not.
func (c *Client) offer(ctx context.Context, tx bft.Tx) (doubt, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.Patience/8)
	defer cancel()
	answer, err := c.RPCClient.BroadcastTxSync(ctx, tx)
	var rejected *rpctypes.RPCError
	switch {
	case errors.As(err, &rejected) && rejected.Code != rpcInternalError: // the node did not read the request
		return nil, err
	case hasNoRoom(err):
		return nil, fmt.Errorf("the node had no room for the transaction, so nothing was charged for it: %w", err)
	case alreadySent(err): // something on the way repeated the request
		return nil, nil
	case err != nil: // the answer may be all that was lost
		return fmt.Errorf("the broadcast failed: %w", err), nil
	case answer.Error != nil:
		return nil, refusal(abci.ResponseBase{Error: answer.Error, Log: answer.Log})
	case !bytes.Equal(answer.Hash, tx.Hash()):
		return errors.New("the node did not acknowledge the broadcast"), nil
	}
	return nil, nil
}

// awaitBlock looks for tx until patience ends, and then gives doubt as the cause.
func (c *Client) awaitBlock(ctx context.Context, tx bft.Tx, patience time.Duration, doubt error) (Receipt, error) {
	notice := time.AfterFunc(patience/8, func() {
		c.notify(fmt.Sprintf("The node shows no block with the transaction yet. Waiting up to %s in all.", patience))
	})
	defer notice.Stop()

	for start := time.Now(); time.Since(start) < patience; {
		pause := min(time.Second, 2*time.Millisecond+time.Since(start)/8) // a local block takes milliseconds, and a public one seconds
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return Receipt{}, &Unconfirmed{tx.Hash(), ErrInterrupted}
		}
		found, err := c.RPCClient.Tx(ctx, tx.Hash())
		if err != nil || found.Height <= 0 || !bytes.Equal(found.Tx, tx) {
			continue
		}
		// A node lists a transaction before its queries see the changes.
		height, err := c.Height(ctx)
		if err == nil && height >= found.Height {
			return receiptOf(found.TxResult, found.Height)
		}
	}
	return Receipt{}, &Unconfirmed{tx.Hash(), doubt}
}
