// Package chain runs a gno.land node on loopback, and talks to any node.
package chain

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gnolang/gno/gno.land/pkg/gnoland"
	"github.com/gnolang/gno/gno.land/pkg/integration"
	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/bft/node"
	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/gnolang/gno/tm2/pkg/log"
	"github.com/gnolang/gno/tm2/pkg/sdk/bank"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/gnopkg"
)

const (
	// BlockGas is mainnet's limit for a block, and for a query.
	BlockGas = 3_000_000_000

	// DefaultDepositCap is the ugnot that mainnet lets a transaction take if it names no cap.
	DefaultDepositCap = 100_000_000

	// BlockTime is about mainnet's.
	BlockTime = 3500 * time.Millisecond

	// LocalID is the chain id of every node that Start starts.
	LocalID = "dev"

	// TestAccount is gno's well-known account, whose seed is public. It is rich
	// on every node that Start starts.
	TestAccount = integration.DefaultAccount_Name
)

// TestKey returns TestAccount's key.
func TestKey() crypto.PrivKey {
	key, err := integration.GeneratePrivKeyFromMnemonic(integration.DefaultAccount_Seed, "", 0, 0)
	if err != nil {
		panic(err) // the seed is a constant
	}
	return key
}

// Node is a running chain of one validator, with a client for TestAccount.
type Node struct {
	*Client
	Remote string // host:port of the RPC server

	node     *node.Node
	stopEcho func()
	deployed map[string]bool
}

// Start returns a node once it takes transactions.
func Start(ctx context.Context, options Options) (*Node, error) {
	config, err := options.config()
	if err != nil {
		return nil, err
	}
	key, err := MemoryKey(TestKey())
	if err != nil {
		return nil, err
	}
	n := &Node{deployed: map[string]bool{}}
	if n.node, err = gnoland.NewInMemoryNode(log.NewNoopLogger(), config); err != nil {
		return nil, err
	}
	if err := n.node.Start(); err != nil {
		return nil, err
	}
	n.stopEcho = echoResults(n.node.EventSwitch())
	n.Remote = strings.TrimPrefix(n.node.Config().RPC.ListenAddress, "tcp://")
	if n.Client, err = Dial(n.Remote, LocalID, key); err != nil {
		return nil, errors.Join(err, n.Stop())
	}
	n.Patience = 30 * time.Minute // this node loses nothing, but a full block is slow on a busy machine
	select {
	case <-n.node.Ready():
		return n, nil
	case <-ctx.Done():
		return nil, errors.Join(ctx.Err(), n.Stop())
	}
}

// Stop stops the node and closes its database.
func (n *Node) Stop() error {
	n.stopEcho()
	if err := n.node.Stop(); err != nil {
		return err
	}
	return n.node.Config().LocalApp.Close()
}

// Send is the client's, but says nothing of what may still land once ctx has
// ended: the node ends too.
func (n *Node) Send(ctx context.Context, fee std.Fee, msgs ...std.Msg) (Receipt, error) {
	receipt, err := n.Client.Send(ctx, fee, msgs...)
	if errors.Is(err, ErrInterrupted) {
		err = context.Canceled
	}
	return receipt, err
}

// Install deploys each of wanted after what it imports, from among known or
// gno's examples. It skips what it has deployed before, and returns the receipts
// of the rest by path.
func (n *Node) Install(ctx context.Context, known []gnopkg.Package, wanted ...gnopkg.Package) (map[string]Receipt, error) {
	ordered, err := gnopkg.WithImports(known, wanted...)
	if err != nil {
		return nil, err
	}
	receipts := map[string]Receipt{}
	for _, p := range ordered {
		if n.deployed[p.Path] {
			continue
		}
		if receipts[p.Path], err = n.Send(ctx, Unlimited, n.AddPackage(p, unlimitedDeposit)); err != nil {
			return nil, fmt.Errorf("deploying %s: %w", p.Path, err)
		}
		n.deployed[p.Path] = true
	}
	return receipts, nil
}

// Call sends a transaction that calls a realm's function, whatever it costs.
func (n *Node) Call(ctx context.Context, realm, function string, args ...string) (Receipt, error) {
	return n.Send(ctx, Unlimited, vm.MsgCall{
		Caller: n.Address(), PkgPath: realm, Func: function, Args: args, MaxDeposit: Ugnot(unlimitedDeposit),
	})
}

// Fund sends an amount of ugnot from TestAccount.
func (n *Node) Fund(ctx context.Context, to crypto.Address, amount int64) error {
	_, err := n.Send(ctx, Unlimited, bank.NewMsgSend(n.Address(), to, Ugnot(amount)))
	return err
}

// Unlimited is a fee for a whole block, far above any gas price.
var Unlimited = std.NewFee(BlockGas, Ugnot(1_000_000_000)[0])

const unlimitedDeposit = 100_000_000_000
