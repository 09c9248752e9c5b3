package chain

import (
	"context"
	"errors"
	"fmt"
	"time"

	rpc "github.com/gnolang/gno/tm2/pkg/bft/rpc/lib/client"
	rpctypes "github.com/gnolang/gno/tm2/pkg/bft/rpc/lib/types"
)

// answerTime is how long a default node goes on writing an answer. To wait longer is of no use.
const answerTime = 30 * time.Second

// ErrTooSlow marks a request that the node did not answer in time.
var ErrTooSlow = errors.New("the node did not answer")

// caller carries a Client's requests. It ends those that take too long, and tells the user while it waits.
type caller struct {
	rpc.Client
	owner *Client
}

func (c caller) SendRequest(ctx context.Context, request rpctypes.RPCRequest) (*rpctypes.RPCResponse, error) {
	limit := c.owner.AnswerTime
	notice := time.AfterFunc(limit/6, func() {
		c.owner.notify(fmt.Sprintf("The node has not answered for %s. Waiting up to %s in all.", limit/6, limit))
	})
	defer notice.Stop()

	limited, cancel := context.WithTimeoutCause(ctx, limit, ErrTooSlow)
	defer cancel()
	response, err := c.Client.SendRequest(limited, request)
	if err != nil && context.Cause(limited) == ErrTooSlow {
		return nil, fmt.Errorf("%w within %s, which is a default node's limit", ErrTooSlow, limit)
	}
	if gatewayTimedOut(err) {
		return nil, fmt.Errorf("%w in time for the gateway before it (%w)", ErrTooSlow, err)
	}
	return response, err
}
