// Command gnosketch tries the sketches on a local chain, and brings them to a
// user's workspace and chain.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/gnolang/gno/gno.land/pkg/keyscli"
	"github.com/gnolang/gno/gnovm/pkg/gnoenv"
	"github.com/gnolang/gno/tm2/pkg/commands"
	"github.com/gnolang/gno/tm2/pkg/crypto/keys/client"

	"gnosketch/internal/chain"
)

func main() {
	err := run(os.Args[1:], commands.NewDefaultIO())
	switch {
	case errors.Is(err, flag.ErrHelp): // the usage has been printed
	case errors.Is(err, context.Canceled) && errors.As(err, new(*chain.Unconfirmed)): // it names what may still land
		fmt.Fprintln(os.Stderr, "gnosketch:", err)
		os.Exit(130)
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "gnosketch: interrupted")
		os.Exit(130)
	case err != nil:
		fmt.Fprintln(os.Stderr, "gnosketch:", err)
		os.Exit(1)
	}
}

func run(args []string, io commands.IO) error {
	// The demo's commands must work as pasted where gnokey is not installed.
	if len(args) > 0 && args[0] == "gnokey" {
		options := client.DefaultBaseOptions
		options.Home = gnoenv.HomeDir()
		keyscli.NewRootCmd(io, options).Execute(context.Background(), args[1:])
		return nil
	}

	root := commands.NewCommand(commands.Metadata{
		ShortUsage: "gnosketch <subcommand> [flags] [args]",
		LongHelp:   "Count-min sketch, Bloom filter and decayed top-k for gno.land.\n`gnosketch gnokey` runs the gnokey of the same gno version.",
	}, commands.NewEmptyConfig(), func(_ context.Context, args []string) error {
		if len(args) > 0 && args[0] != "help" {
			return fmt.Errorf("there is no subcommand %q; gnosketch help lists them", args[0])
		}
		return flag.ErrHelp
	})
	root.AddSubCommands(
		newDemo(io), newAdd(io), newReplay(io), newVendor(io), newDeploy(io),
		newFit(io), newBuild(io), newQuery(io), newPush(io), newPull(io), newVersion(io),
	)
	return root.ParseAndRun(context.Background(), args)
}
