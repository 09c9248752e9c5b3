package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/gnoenv"
	"github.com/gnolang/gno/tm2/pkg/commands"
	"github.com/gnolang/gno/tm2/pkg/crypto"
	"golang.org/x/term"

	"gnosketch/internal/chain"
	"gnosketch/internal/deploy"
)

type deployFlags struct {
	key, home, remote, chainID, namespace string
	demo, dryRun, yes, passwordStdin      bool
}

func (f *deployFlags) RegisterFlags(flags *flag.FlagSet) {
	flags.StringVar(&f.key, "key", "", "the name or address of a key in your gnokey keybase (required)")
	flags.StringVar(&f.remote, "remote", "", "the RPC address of a node (required)")
	flags.StringVar(&f.chainID, "chainid", "", "that node's chain id (required)")
	flags.StringVar(&f.home, "home", gnoenv.HomeDir(), "gnokey's home folder")
	flags.StringVar(&f.namespace, "namespace", "", "a name that you have registered (default: the key's address)")
	flags.BoolVar(&f.demo, "demo", false, "also deploy the demo realm, and the examples that it links to")
	flags.BoolVar(&f.dryRun, "dry-run", false, "show the plan and stop")
	flags.BoolVar(&f.yes, "yes", false, "do not ask before sending")
	flags.BoolVar(&f.passwordStdin, "insecure-password-stdin", false, "read the key's password from standard input")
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
	if f.key == "" || f.remote == "" || f.chainID == "" {
		return errors.New("deploy needs -key, -remote and -chainid (with make: KEY=, REMOTE= and CHAINID=); none has a default")
	}
	key, err := chain.OpenKey(f.home, f.key)
	if err != nil {
		return err
	}
	own := key.PubKey().Address()
	namespace := cmp.Or(f.namespace, own.String())
	if address, err := crypto.AddressFromBech32(namespace); err == nil && address != own {
		return fmt.Errorf("the namespace %s is another account's address; this key's is %s", namespace, own)
	}
	packages, err := deploy.Select(namespace, names, f.demo)
	if err != nil {
		return err
	}
	client, err := chain.Dial(f.remote, f.chainID, key)
	if err != nil {
		return err
	}

	io.ErrPrintln("Reading the chain, and rehearsing what it lacks on a throwaway node")
	plan, err := deploy.NewPlan(ctx, client, packages)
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
	if err := f.authorize(ctx, io, key); err != nil {
		return err
	}
	return plan.Execute(ctx, io.Out())
}

// authorize gets the user's consent and unlocks the key.
func (f *deployFlags) authorize(ctx context.Context, io commands.IO, key *chain.StoredKey) error {
	// A prompt cannot be cancelled, and the one for a password turns echo off.
	terminal, _ := term.GetState(int(os.Stdin.Fd()))
	defer context.AfterFunc(ctx, func() {
		if terminal != nil {
			term.Restore(int(os.Stdin.Fd()), terminal)
		}
		os.Exit(130)
	})()

	if !f.yes {
		// Not GetConfirmation, for which a bare Enter means yes.
		answer, _ := io.GetString(fmt.Sprintf("Send this to %s? [y/N]", f.chainID))
		if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
			return errors.New("not confirmed, so nothing was sent; a script should give -yes")
		}
	}
	return key.Unlock(func() (string, error) {
		password, err := io.GetPassword("Enter the key's password.", f.passwordStdin)
		if err != nil {
			return "", fmt.Errorf("cannot read the password; without a terminal, pipe it in as a whole line, with -yes and -insecure-password-stdin: %w", err)
		}
		return password, nil
	})
}
