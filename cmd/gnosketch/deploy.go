package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/deploy"
	"gnosketch/internal/gnopkg"
)

type deployFlags struct {
	sendFlags
	namespace, version string
	demo, resend       bool
}

func (f *deployFlags) RegisterFlags(flags *flag.FlagSet) {
	f.sendFlags.RegisterFlags(flags)
	flags.StringVar(&f.namespace, "namespace", "", "a name that you have registered (default: the key's address)")
	flags.StringVar(&f.version, "version", gnopkg.Version, versionHelp)
	flags.BoolVar(&f.demo, "demo", false, "also deploy the demo realm and the examples")
	flags.BoolVar(&f.resend, "resend", false, "send again what the chain holds for approval")
}

func newDeploy(io commands.IO) *commands.Command {
	var flags deployFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "deploy",
		ShortUsage: "gnosketch deploy -key KEY -remote ADDRESS -chainid ID [flags] [PACKAGE | FOLDER]...",
		ShortHelp:  "publish the packages, or a realm of yours, under your address or name",
		LongHelp: "Deploys all packages unless some are named. A folder, such as ./views, is sent after what it imports.\n" +
			"It shows the cost before it signs, and skips what is already there.",
	}, &flags, func(ctx context.Context, args []string) error {
		return flags.deploy(ctx, io, args)
	})
}

func (f *deployFlags) deploy(ctx context.Context, io commands.IO, args []string) error {
	account, err := f.connect(ctx, io)
	if err != nil {
		return err
	}
	packages, err := f.packages(ctx, account, args)
	if err != nil {
		return err
	}

	io.ErrPrintln("Reading the chain, and rehearsing what it lacks on a throwaway node")
	plan, err := deploy.NewPlan(ctx, account.Client, account.terms, packages, f.resend)
	if err != nil {
		return err
	}
	plan.Print(io.Out())
	if err := plan.Conflict(); err != nil {
		return err
	}
	return f.carryOut(ctx, io, account, plan)
}

// packages returns what the arguments stand for. A name of the release's wins
// over a folder of that name.
func (f *deployFlags) packages(ctx context.Context, account account, args []string) (packages []gnopkg.Package, err error) {
	address := account.Address()
	namespace := cmp.Or(f.namespace, address.String())
	if err := deploy.CheckOwner(namespace, address); err != nil {
		return nil, err
	}
	release, err := deploy.NewRelease(namespace, f.version)
	if err != nil {
		return nil, err
	}
	libraries, realms := release.Names(gnopkg.Package.IsLibrary), release.Names(gnopkg.Package.IsRealm)
	if len(args) == 0 {
		args = libraries
	}
	if f.demo {
		args = slices.Concat(args, realms)
	}

	for _, arg := range args {
		var more []gnopkg.Package
		if slices.Contains(libraries, arg) || slices.Contains(realms, arg) {
			more, err = release.Select(arg)
		} else if info, statErr := os.Stat(arg); statErr == nil && info.IsDir() {
			more, err = deploy.Folder(ctx, account.Client, arg, namespace, address.String())
		} else {
			err = fmt.Errorf("%w, or give a folder", release.Unknown(arg))
		}
		if err != nil {
			return nil, err
		}
		packages = append(packages, more...)
	}
	return packages, nil
}
