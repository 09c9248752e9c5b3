package main

import (
	"context"
	"errors"
	"flag"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/chain"
	"gnosketch/internal/realm"
)

const realmHelp = "the realm's path, such as gno.land/r/NAME/blocklist (required)"

// readFlags name a realm that is only queried.
type readFlags struct {
	remote, realm string
}

func (f *readFlags) RegisterFlags(flags *flag.FlagSet) {
	flags.StringVar(&f.remote, "remote", "", "the RPC address of a node (required)")
	flags.StringVar(&f.realm, "realm", "", realmHelp)
}

func (f *readFlags) open(ctx context.Context, io commands.IO) (*chain.Client, *realm.Realm, error) {
	if f.remote == "" {
		return nil, nil, errors.New("give a node's address with -remote; it has no default")
	}
	client, err := dial(io, f.remote, "", nil)
	if err != nil {
		return nil, nil, err
	}
	r, err := realm.Open(ctx, client, f.realm)
	return client, r, err
}

// dial returns a client that tells the user when the node keeps it waiting.
func dial(io commands.IO, remote, chainID string, key *chain.Key) (*chain.Client, error) {
	client, err := chain.Dial(remote, chainID, key)
	if err != nil {
		return nil, err
	}
	client.Notify = func(news string) { io.ErrPrintln(news) }
	return client, nil
}
