package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"time"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/commands"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/internal/chain"
	"gnosketch/internal/replay"
)

// demoRPCPort is gnokey's default too.
const demoRPCPort = 26657

func newAdd(io commands.IO) *commands.Command {
	var rpcPort int
	flags := flagsFunc(func(flags *flag.FlagSet) {
		flags.IntVar(&rpcPort, "rpc-port", demoRPCPort, "the port that the demo's node has on loopback")
	})
	return commands.NewCommand(commands.Metadata{
		Name:       "add",
		ShortUsage: "gnosketch add [flags] [--] KEY...",
		ShortHelp:  "add keys to the demo that is running on this machine",
		LongHelp:   "It signs as gno's public test account, so it needs no key of yours. After -- a key may start with a dash.",
	}, flags, func(ctx context.Context, keys []string) error {
		return add(ctx, io, rpcPort, keys)
	})
}

func add(ctx context.Context, io commands.IO, rpcPort int, keys []string) error {
	if len(keys) == 0 {
		return errors.New("add takes the keys to add, such as: gnosketch add hello")
	}
	client, err := dialDemo(ctx, rpcPort)
	if err != nil {
		return err
	}

	ctx, cancel := interruptible(ctx)
	defer cancel()
	call := vm.NewMsgCall(client.Address(), nil, replay.Realm, "AddMany", keys)
	receipt, err := submitInTurn(ctx, client, call)
	if err != nil {
		return err
	}
	for _, key := range keys {
		estimate, err := replay.Estimate(client, key)
		if err != nil {
			return err
		}
		io.Printfln("Added %q in block %d. Its estimate is now %d.", key, receipt.Height, estimate)
	}
	return nil
}

// dialDemo returns a client of the running demo that signs as the test account.
func dialDemo(ctx context.Context, rpcPort int) (*chain.Client, error) {
	key, err := chain.MemoryKey(chain.TestKey())
	if err != nil {
		return nil, err
	}
	remote := fmt.Sprintf("127.0.0.1:%d", rpcPort)
	client, err := chain.Dial(remote, chain.LocalID, key)
	if err != nil {
		return nil, err
	}
	if err := checkDemo(ctx, client); err != nil {
		return nil, fmt.Errorf("no demo is running at %s; start one with make demo, or give -rpc-port\n%w", remote, err)
	}
	return client, nil
}

// checkDemo returns an error unless the node has the demo's chain id and its realm.
func checkDemo(ctx context.Context, client *chain.Client) error {
	if _, err := client.Terms(ctx, std.GasPrice{}); err != nil {
		return err
	}
	_, err := client.Storage(replay.Realm)
	return err
}

// submitInTurn tries again while other runs get in first, since they all sign as the same account.
func submitInTurn(ctx context.Context, client *chain.Client, call std.Msg) (chain.Receipt, error) {
	deadline := time.Now().Add(client.Patience)
	for {
		receipt, err := client.Submit(ctx, chain.Unlimited, nil, call)
		if !errors.Is(err, chain.ErrOvertaken) || time.Now().After(deadline) {
			return receipt, err
		}
		time.Sleep(100 * time.Millisecond)
	}
}
