package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"

	"github.com/gnolang/gno/tm2/pkg/commands"
	"github.com/gnolang/gno/tm2/pkg/crypto"

	"gnosketch/internal/deploy"
)

type deployFlags struct {
	sendFlags
	namespace string
	demo      bool
}

func (f *deployFlags) RegisterFlags(flags *flag.FlagSet) {
	f.sendFlags.RegisterFlags(flags)
	flags.StringVar(&f.namespace, "namespace", "", "a name that you have registered (default: the key's address)")
	flags.BoolVar(&f.demo, "demo", false, "also deploy the demo realm, and the examples that it links to")
}

func newDeploy(io commands.IO) *commands.Command {
	var flags deployFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "deploy",
		ShortUsage: "gnosketch deploy -key KEY -remote ADDRESS -chainid ID [flags] [PACKAGE...]",
		ShortHelp:  "publish the packages under your address or name",
		LongHelp:   "Deploys all packages unless some are named. It shows the cost before it signs, and skips what is already there.",
	}, &flags, func(ctx context.Context, args []string) error {
		return flags.deploy(ctx, io, args)
	})
}

func (f *deployFlags) deploy(ctx context.Context, io commands.IO, names []string) error {
	account, err := f.connect(ctx, io)
	if err != nil {
		return err
	}
	own := account.Address()
	namespace := cmp.Or(f.namespace, own.String())
	if address, err := crypto.AddressFromBech32(namespace); err == nil && address != own {
		return fmt.Errorf("the namespace %s is another account's address; this key's is %s", namespace, own)
	}
	packages, err := deploy.Select(namespace, names, f.demo)
	if err != nil {
		return err
	}

	io.ErrPrintln("Reading the chain, and rehearsing what it lacks on a throwaway node")
	plan, err := deploy.NewPlan(ctx, account.Client, account.terms, packages)
	if err != nil {
		return err
	}
	plan.Print(io.Out())
	if err := plan.Conflict(); err != nil {
		return err
	}
	if err := plan.Affordable(); err != nil && f.dryRun {
		io.Println("Note:", err)
	} else if err != nil {
		return err
	}
	if f.dryRun || plan.Count(deploy.Absent) == 0 {
		io.Println("Nothing was sent.")
		return nil
	}
	ctx, cancel := interruptible(ctx)
	defer cancel()
	if err := f.authorize(ctx, io, account); err != nil {
		return err
	}
	return plan.Execute(ctx, io.Out())
}
