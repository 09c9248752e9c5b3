package main

import (
	"context"
	"errors"
	"flag"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/chain"
	"gnosketch/internal/live"
)

// readFlags name a realm that is only queried.
type readFlags struct {
	remote, realm string
}

func (f *readFlags) RegisterFlags(flags *flag.FlagSet) {
	flags.StringVar(&f.remote, "remote", "", "the RPC address of a node (required)")
	flags.StringVar(&f.realm, "realm", "", "the realm's path, such as gno.land/r/NAME/blocklist (required)")
}

func (f *readFlags) open(ctx context.Context) (live.Realm, error) {
	if f.remote == "" {
		return live.Realm{}, errors.New("give a node's address with -remote; it has no default")
	}
	client, err := chain.Dial(f.remote, "", nil)
	if err != nil {
		return live.Realm{}, err
	}
	return live.OpenRealm(ctx, client, f.realm)
}

type pullFlags struct {
	outputFlags
	readFlags
	allowMix bool
}

func (f *pullFlags) RegisterFlags(flags *flag.FlagSet) {
	f.outputFlags.RegisterFlags(flags)
	f.readFlags.RegisterFlags(flags)
	flags.BoolVar(&f.allowMix, "allow-mix", false, "save a structure that keeps changing, though its parts are from different moments")
}

func newPull(io commands.IO) *commands.Command {
	var flags pullFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "pull",
		ShortUsage: "gnosketch pull -remote ADDRESS -realm PATH -o OUT VARIABLE",
		ShortHelp:  "save a realm's structure to a file, with no transaction",
		LongHelp:   `VARIABLE is its name in the realm's code, exported or not, or an expression such as state.list or tree.Get("k").`,
	}, &flags, func(ctx context.Context, args []string) error {
		if len(args) != 1 {
			return errors.New("pull takes -remote, -realm, -o and the name of one variable in the realm's code")
		}
		if err := flags.checkOutput(); err != nil {
			return err
		}
		realm, err := flags.open(ctx)
		if err != nil {
			return err
		}
		data, err := realm.Pull(ctx, args[0])
		if errors.Is(err, live.ErrMixed) && flags.allowMix {
			io.ErrPrintln("Warning:", err)
		} else if err != nil {
			return err
		}
		return flags.save(data, io)
	})
}
