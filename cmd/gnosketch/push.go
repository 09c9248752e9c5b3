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
	live.Request
	realm string
}

func (f *pushFlags) RegisterFlags(flags *flag.FlagSet) {
	f.sendFlags.RegisterFlags(flags)
	flags.StringVar(&f.realm, "realm", "", "the realm's path, such as gno.land/r/NAME/blocklist (required)")
	flags.StringVar(&f.Variable, "variable", "", "the structure that the function fills (default: the realm's only one of that kind)")
	flags.StringVar(&f.Function, "func", "", "the realm's function that takes the file (default: Load or LoadPiece)")
	flags.BoolVar(&f.AllowDrop, "allow-drop", false, "go on even if over a tenth of the keys would go or fall, or the keys change after the plan")
}

func newPush(io commands.IO) *commands.Command {
	var flags pushFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "push",
		ShortUsage: "gnosketch push -key KEY -remote ADDRESS -chainid ID -realm PATH [flags] ENCODING",
		ShortHelp:  "send a saved structure to a realm",
		LongHelp: "The realm needs func LoadPiece(cur realm, i, n int, data []byte) for a filter, a set or counts, or\n" +
			"func Load(cur realm, data []byte) for a whole encoding. Only the pieces that the chain lacks are sent, so\n" +
			"after an interruption run push again. It shows the cost, and the keys that come and go, before it signs.",
	}, &flags, func(ctx context.Context, args []string) error {
		if len(args) != 1 {
			return errors.New("push takes one file, from build or pull")
		}
		data, opened, err := kinds.ReadFile(args[0], kinds.Latest)
		if err != nil {
			return err
		}
		account, err := flags.connect(ctx, io)
		if err != nil {
			return err
		}
		realm, err := live.OpenRealm(ctx, account.Client, flags.realm)
		if err != nil {
			return err
		}

		io.ErrPrintln("Reading the realm, and simulating the upload")
		flags.Kind, flags.Data = opened.Kind, data
		plan, err := realm.NewPlan(ctx, account.terms, flags.Request)
		if err != nil {
			return err
		}
		plan.Print(io.Out())
		if err := flags.unlessDryRun(io, plan.DropsTooMuch()); err != nil {
			return err
		}
		return flags.carryOut(ctx, io, account, plan)
	})
}
