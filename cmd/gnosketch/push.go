package main

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/go/bloom"
	"gnosketch/internal/kinds"
	"gnosketch/internal/transfer"
)

type pushFlags struct {
	sendFlags
	realm, variable string
}

func (f *pushFlags) RegisterFlags(flags *flag.FlagSet) {
	f.sendFlags.RegisterFlags(flags)
	flags.StringVar(&f.realm, "realm", "", "the realm's path, such as gno.land/r/NAME/blocklist (required)")
	flags.StringVar(&f.variable, "variable", "", "the filter that LoadPiece fills (default: the realm's only one of this shape)")
}

func newPush(io commands.IO) *commands.Command {
	var flags pushFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "push",
		ShortUsage: "gnosketch push -key KEY -remote ADDRESS -chainid ID -realm PATH [flags] ENCODING",
		ShortHelp:  "replace a realm's Bloom filter with one from build",
		LongHelp: "The realm needs func LoadPiece(cur realm, i, n int, data []byte). push shows the cost before it signs,\n" +
			"and sends only the pieces that the chain lacks, so after an interruption run it again.",
	}, &flags, func(ctx context.Context, args []string) error {
		if len(args) != 1 {
			return errors.New("push takes one file, from gnosketch build bloom")
		}
		return flags.push(ctx, io, args[0])
	})
}

func (f *pushFlags) push(ctx context.Context, io commands.IO, name string) error {
	data, opened, err := kinds.ReadFile(name, kinds.Latest)
	if err != nil {
		return err
	}
	filter, err := bloom.Decode(data)
	if err != nil {
		return fmt.Errorf("%s is a %s, and only a bloom goes in pieces; give its bytes to a function of the realm that calls Decode", name, opened.Kind)
	}
	account, err := f.connect(ctx, io)
	if err != nil {
		return err
	}
	realm, err := transfer.OpenRealm(ctx, account.Client, f.realm)
	if err != nil {
		return err
	}

	io.ErrPrintln("Reading the realm's filter, and simulating what it lacks")
	plan, err := realm.NewPlan(ctx, account.terms, f.variable, filter)
	if err != nil {
		return err
	}
	plan.Print(io.Out())
	return f.carryOut(ctx, io, account, plan)
}
