package main

import (
	"context"
	"errors"
	"flag"
	"os"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/replay"
)

type replayFlags struct {
	keyFlags
	top uint
}

func (f *replayFlags) RegisterFlags(flags *flag.FlagSet) {
	f.keyFlags.RegisterFlags(flags)
	flags.UintVar(&f.top, "top", 10, "how many of the most frequent keys to check and show")
}

func newReplay(io commands.IO) *commands.Command {
	var flags replayFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "replay",
		ShortUsage: "gnosketch replay [flags] FILE",
		ShortHelp:  "send a file's keys through a throwaway chain, and compare its estimates",
		LongHelp:   keysHelp + "\nFails if an estimate is under the true count.",
	}, &flags, func(ctx context.Context, args []string) error {
		return flags.replayFile(ctx, io, args)
	})
}

func (f *replayFlags) replayFile(ctx context.Context, io commands.IO, args []string) error {
	if len(args) != 1 {
		return errors.New("replay takes one file of keys, or - for standard input")
	}
	stream, err := f.readKeys(args[0], io)
	if err != nil {
		return err
	}
	defer stream.Close()

	ctx, cancel := interruptible(ctx)
	defer cancel()
	return f.replay(ctx, io, stream, chain.Options{}, func(*chain.Node) error { return nil })
}

// replay starts a node with all the realms, sends the stream, prints the report,
// and calls then before it stops the node.
func (f *replayFlags) replay(ctx context.Context, io commands.IO, stream *keyfile.Stream, options chain.Options, then func(*chain.Node) error) error {
	io.ErrPrintln("Starting a node and deploying the packages")
	project, err := gnopkg.Project(gnopkg.Namespace)
	if err != nil {
		return err
	}
	// On disk, or memory would grow with the blocks.
	options.Dir, err = os.MkdirTemp("", "gnosketch-node-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(options.Dir)
	node, err := chain.Start(ctx, options)
	if err != nil {
		return err
	}
	defer node.Stop()
	if _, err := node.Install(ctx, nil, project...); err != nil {
		return err
	}

	report, err := replay.Run(ctx, node, stream, f.top)
	if err != nil {
		return err
	}
	report.Print(io.Out())
	if err := report.Check(); err != nil {
		return err
	}
	return then(node)
}
