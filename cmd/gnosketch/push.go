package main

import (
	"context"
	"errors"
	"flag"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/kinds"
	"gnosketch/internal/live"
)

type pushFlags struct {
	sendFlags
	realm, variable string
	allowDrop       bool
}

func (f *pushFlags) RegisterFlags(flags *flag.FlagSet) {
	f.sendFlags.RegisterFlags(flags)
	flags.StringVar(&f.realm, "realm", "", "the realm's path, such as gno.land/r/NAME/blocklist (required)")
	flags.StringVar(&f.variable, "variable", "", "the structure that the realm's function fills (default: what its source says)")
	flags.BoolVar(&f.allowDrop, "allow-drop", false, "go on even if a filter would lose over a tenth of its keys")
}

func newPush(io commands.IO) *commands.Command {
	var flags pushFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "push",
		ShortUsage: "gnosketch push -key KEY -remote ADDRESS -chainid ID -realm PATH [flags] ENCODING",
		ShortHelp:  "send a saved structure to a realm",
		LongHelp: "A Bloom filter goes to the realm's func LoadPiece(cur realm, i, n int, data []byte). Only the pieces that\n" +
			"the chain lacks are sent, so after an interruption run push again. Any other structure goes whole to\n" +
			"func Load(cur realm, data []byte). push shows the cost before it signs.",
	}, &flags, func(ctx context.Context, args []string) error {
		if len(args) != 1 {
			return errors.New("push takes one file, from build or pull")
		}
		return flags.push(ctx, io, args[0])
	})
}

func (f *pushFlags) push(ctx context.Context, io commands.IO, name string) error {
	data, opened, err := kinds.ReadFile(name, kinds.Latest)
	if err != nil {
		return err
	}
	account, err := f.connect(ctx, io)
	if err != nil {
		return err
	}
	realm, err := live.OpenRealm(ctx, account.Client, f.realm)
	if err != nil {
		return err
	}

	io.ErrPrintln("Reading the realm, and simulating the upload")
	plan, err := realm.NewPlan(ctx, account.terms, f.variable, opened.Kind, data)
	if err != nil {
		return err
	}
	plan.Print(io.Out())
	if !f.allowDrop {
		if err := f.unlessDryRun(io, plan.DropsTooMuch()); err != nil {
			return err
		}
	}
	return f.carryOut(ctx, io, account, plan)
}
