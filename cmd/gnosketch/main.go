// Command gnosketch tries the packages on a local chain, brings them to a user's
// workspace and chain, and moves data between files and realms.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/gnolang/gno/gno.land/pkg/keyscli"
	"github.com/gnolang/gno/gnovm/pkg/gnoenv"
	"github.com/gnolang/gno/tm2/pkg/commands"
	"github.com/gnolang/gno/tm2/pkg/crypto/keys/client"

	"gnosketch/internal/chain"
	"gnosketch/internal/terminal"
)

func main() {
	args := os.Args[1:]
	io := commands.NewDefaultIO()
	// The demo's commands must work as pasted where gnokey is not installed.
	if len(args) > 0 && args[0] == "gnokey" {
		options := client.DefaultBaseOptions
		options.Home = gnoenv.HomeDir()
		keyscli.NewRootCmd(io, options).Execute(context.Background(), args[1:])
		return
	}

	io.SetOut(terminal.Escaping{WriteCloser: os.Stdout})
	io.SetErr(terminal.Escaping{WriteCloser: os.Stderr})
	err := run(args, io)
	switch {
	case errors.Is(err, flag.ErrHelp): // the usage has been printed
	case errors.Is(err, chain.ErrInterrupted): // it says how far the sending came
		io.ErrPrintln("gnosketch:", err)
		os.Exit(130)
	case errors.Is(err, context.Canceled):
		io.ErrPrintln("gnosketch: interrupted")
		os.Exit(130)
	case err != nil:
		io.ErrPrintln("gnosketch:", err)
		os.Exit(1)
	}
}

func run(args []string, io commands.IO) error {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "-h")
	}
	root := commands.NewCommand(commands.Metadata{
		ShortUsage: "gnosketch <subcommand> [flags] [args]",
		LongHelp: "Tries, deploys and fills gnosketch's packages for gno.land: the sketches countminsketch, bloom,\n" +
			"decaytopk and hyperloglog, and the exact structures keyset, keycount and throttle.\n" +
			"`gnosketch gnokey` runs the gnokey of the same gno version.",
	}, commands.NewEmptyConfig(), func(_ context.Context, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("there is no subcommand %q; gnosketch help lists them", args[0])
		}
		return flag.ErrHelp
	})
	addCommands(io, root,
		newDemo(io), newAdd(io), newReplay(io), newVendor(io), newDeploy(io),
		newFit(io), newBuild(io), newQuery(io), newStatus(io), newPush(io), newPull(io), newVersion(io),
	)
	return root.ParseAndRun(context.Background(), args)
}

// addCommands also sends the complaints about flags, which quote the user, through io.
func addCommands(io commands.IO, parent *commands.Command, children ...*commands.Command) {
	parent.AddSubCommands(children...)
	for _, command := range append(children, parent) {
		command.SetOutput(io.Err())
	}
}

// interruptible returns a context that ends on a signal. Until it is called a
// signal kills the program, as it should while that waits for input.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	signal.Ignore(syscall.SIGPIPE) // or `| head` would end the program before it has cleaned up
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
