package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/go/bloom"
	"gnosketch/go/countminsketch"
	"gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/kinds"
)

type buildFlags struct {
	keyFlags
	outputFlags
}

func (f *buildFlags) RegisterFlags(flags *flag.FlagSet) {
	f.keyFlags.RegisterFlags(flags)
	f.outputFlags.RegisterFlags(flags)
}

func newBuild(io commands.IO) *commands.Command {
	var f buildFlags
	command := commands.NewCommand(commands.Metadata{
		Name:       "build",
		ShortUsage: "gnosketch build KIND [flags] -o OUT FILE",
		ShortHelp:  "put a file's keys in a structure, and save its encoding",
	}, &f, func(context.Context, []string) error {
		return errors.New("build takes a kind first: bloom, countminsketch, decaytopk or hyperloglog")
	})
	addCommands(io, command, f.newFilter(io), f.newSketch(io), f.newTable(io), f.newDistinct(io))
	return command
}

func (f *buildFlags) newFilter(io commands.IO) *commands.Command {
	var config bloom.Config
	var overfill bool
	return f.newKind(io, "bloom", "was a key seen?", 0, func(flags *flag.FlagSet) {
		flags.IntVar(&config.Capacity, "capacity", bloom.DefaultCapacity, "the distinct keys that it has room for")
		flags.Float64Var(&config.FPR, "fpr", bloom.DefaultFPR, "the false-positive rate at that capacity; 0.01 is 1%")
		flags.BoolVar(&overfill, "overfill", false, "accept more keys than the capacity, and so a higher rate")
		registerSeed(flags, &config.Seed)
		registerHash(flags, &config.Hash)
	}, func(keys keyfile.Source) ([]byte, error) { return kinds.BuildFilter(config, overfill, keys) })
}

func (f *buildFlags) newSketch(io commands.IO) *commands.Command {
	config := countminsketch.NewDefault().Config()
	return f.newKind(io, "countminsketch", "how often was a key seen?", 0, func(flags *flag.FlagSet) {
		flags.IntVar(&config.Width, "width", config.Width, "the counters in a row")
		flags.IntVar(&config.Depth, "depth", config.Depth, "the rows")
		flags.IntVar(&config.CounterBits, "counter-bits", config.CounterBits, "16, 32 or 64")
		flags.BoolVar(&config.Conservative, "conservative", false, "raise only the counters that must rise")
		registerSeed(flags, &config.Seed)
		registerHash(flags, &config.Hash)
	}, func(keys keyfile.Source) ([]byte, error) { return kinds.BuildSketch(config, keys) })
}

func (f *buildFlags) newTable(io commands.IO) *commands.Command {
	var config decaytopk.Config
	var height int64
	return f.newKind(io, "decaytopk", "what is trending?", decaytopk.MaxKeyLen, func(flags *flag.FlagSet) {
		flags.IntVar(&config.Capacity, "capacity", 64, "the keys that it holds")
		flags.BoolVar(&config.Plain, "plain", false, "keep one floor for all keys: fewer bytes, and a worse ranking")
		registerHalfLife(flags, &config.HalfLife)
		registerHeight(flags, &height, "the block height at which all the keys arrive (default 0)")
		f.registerHeights(flags)
	}, func(keys keyfile.Source) ([]byte, error) {
		if height != 0 && f.options.HeightColumn != "" {
			return nil, errors.New("give -height or -height-column, not both")
		}
		return kinds.BuildTable(config, height, keys)
	})
}

func (f *buildFlags) newDistinct(io commands.IO) *commands.Command {
	config := hyperloglog.NewDefault().Config()
	return f.newKind(io, "hyperloglog", "how many distinct keys were there?", 0, func(flags *flag.FlagSet) {
		flags.IntVar(&config.Precision, "precision", config.Precision, "each step up doubles the size, and two halve the error")
		registerSeed(flags, &config.Seed)
	}, func(keys keyfile.Source) ([]byte, error) { return kinds.BuildDistinct(config, keys) })
}

// shapeFlags registers the flags of one kind.
type shapeFlags func(*flag.FlagSet)

func (register shapeFlags) RegisterFlags(flags *flag.FlagSet) { register(flags) }

func (f *buildFlags) newKind(io commands.IO, kind, question string, maxKeyLen int, shape shapeFlags, encode func(keyfile.Source) ([]byte, error)) *commands.Command {
	return commands.NewCommand(commands.Metadata{
		Name:       kind,
		ShortUsage: "gnosketch build " + kind + " [flags] -o OUT FILE",
		ShortHelp:  question,
		LongHelp:   keysHelp + " Give the shape that your realm's constructor has.",
	}, shape, func(_ context.Context, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("build %s takes one file of keys, or - for standard input", kind)
		}
		if err := f.checkOutput(); err != nil {
			return err
		}
		input, _ := os.Stat(args[0])
		if output, _ := os.Stat(f.output); os.SameFile(input, output) {
			return fmt.Errorf("-o %s would replace the file of keys", f.output)
		}
		data, err := encode(f.source(args[0], maxKeyLen, io))
		if err != nil {
			return err
		}
		return f.save(data, io)
	})
}

func registerSeed(flags *flag.FlagSet, seed *uint64) {
	flags.Uint64Var(seed, "seed", 0, "another seed makes other keys collide")
}

func registerHash(flags *flag.FlagSet, hash *int) {
	flags.Func("hash", "fnv1a (the default) or sha256", func(typed string) error {
		if *hash = slices.Index(kinds.Hashes, strings.ToLower(strings.ReplaceAll(typed, "-", ""))); *hash < 0 {
			return errors.New("give fnv1a or sha256")
		}
		return nil
	})
}
