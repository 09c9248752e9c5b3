package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/go/bloom"
	"gnosketch/go/countminsketch"
	"gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/kinds"
	"gnosketch/internal/terminal"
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
		return errors.New("build takes a kind first: bloom, countminsketch, decaytopk, hyperloglog, keycount or keyset")
	})
	addCommands(io, command, f.newFilter(io), f.newSketch(io), f.newTable(io), f.newDistinct(io), f.newCounts(io), f.newSet(io))
	return command
}

func (f *buildFlags) newFilter(io commands.IO) *commands.Command {
	var config bloom.Config
	var overfill bool
	return f.newKind(io, "bloom", "was a key seen?", keyfile.Ignored, func(flags *flag.FlagSet) {
		flags.IntVar(&config.Capacity, "capacity", bloom.DefaultCapacity, "the distinct keys that it has room for")
		flags.Float64Var(&config.FPR, "fpr", bloom.DefaultFPR, "the false-positive rate at that capacity; 0.01 is 1%")
		flags.BoolVar(&overfill, "overfill", false, "accept more keys than the capacity, and so a higher rate")
		registerSeed(flags, &config.Seed)
		registerHash(flags, &config.Hash)
	}, func(keys keyfile.Source) ([]byte, error) { return kinds.BuildFilter(config, overfill, keys) })
}

func (f *buildFlags) newSketch(io commands.IO) *commands.Command {
	config := countminsketch.NewDefault().Config()
	return f.newKind(io, "countminsketch", "how often was a key seen?", keyfile.Summed, func(flags *flag.FlagSet) {
		flags.IntVar(&config.Width, "width", config.Width, "the counters in a row")
		flags.IntVar(&config.Depth, "depth", config.Depth, "the rows")
		flags.IntVar(&config.CounterBits, "counter-bits", config.CounterBits, "16, 32 or 64")
		flags.BoolVar(&config.Conservative, "conservative", false, "raise only the counters that must rise")
		f.registerCounts(flags)
		registerSeed(flags, &config.Seed)
		registerHash(flags, &config.Hash)
	}, func(keys keyfile.Source) ([]byte, error) {
		sketch, err := countminsketch.NewWith(config)
		if err != nil {
			return nil, err
		}
		return kinds.Fill(sketch, keys, func(a keyfile.Arrival) { sketch.AddN(a.Key, a.Count) }) // a count is at least 1
	})
}

func (f *buildFlags) newTable(io commands.IO) *commands.Command {
	var config decaytopk.Config
	height := int64(-1) // none was given
	return f.newKind(io, "decaytopk", "what is trending?", keyfile.Summed, func(flags *flag.FlagSet) {
		flags.IntVar(&config.Capacity, "capacity", 64, "the keys that it holds")
		flags.BoolVar(&config.Plain, "plain", false, "keep one eviction floor for all keys: fewer bytes, and a worse ranking")
		registerHalfLife(flags, &config.HalfLife)
		registerHeight(flags, &height, "the block height at which all the keys arrive (default 0)")
		f.registerHeights(flags)
		f.registerCounts(flags)
	}, func(keys keyfile.Source) ([]byte, error) {
		if height > 0 && f.options.HeightColumn != "" {
			return nil, errors.New("give -height or -height-column, not both")
		}
		table, err := decaytopk.NewWith(config)
		if err != nil {
			return nil, err
		}
		// The reader has checked each key's length and count.
		data, err := kinds.Fill(table, keys, func(a keyfile.Arrival) { table.AddN(a.Key, a.Count, max(a.Height, height)) })
		if err == nil && height < 0 && f.options.HeightColumn == "" {
			io.ErrPrintln("The keys arrive at height 0, so their counts will have faded when a realm reads them. Give the chain's height with -height.")
		}
		return data, err
	})
}

func (f *buildFlags) newDistinct(io commands.IO) *commands.Command {
	config := hyperloglog.NewDefault().Config()
	return f.newKind(io, "hyperloglog", "how many distinct keys were there?", keyfile.Ignored, func(flags *flag.FlagSet) {
		flags.IntVar(&config.Precision, "precision", config.Precision, "each step up doubles the size, and two halve the error")
		registerSeed(flags, &config.Seed)
	}, func(keys keyfile.Source) ([]byte, error) {
		sketch, err := hyperloglog.NewWith(config)
		if err != nil {
			return nil, err
		}
		return kinds.Fill(sketch, keys, func(a keyfile.Arrival) { sketch.Add(a.Key) })
	})
}

func (f *buildFlags) newCounts(io commands.IO) *commands.Command {
	return f.newKind(io, "keycount", "what is a key's number? exact, in 28 bytes a key", keyfile.Exact, f.registerCounts, func(keys keyfile.Source) ([]byte, error) {
		var repeats keyfile.Summary
		data, err := kinds.BuildCounts(keys, repeats.Add)
		switch {
		case err != nil:
		case f.options.CountColumn == "" && f.options.Format != "balances":
			io.ErrPrintln("Each key's count is how often the file has it. To read counts from a column, give -count-column.")
		case repeats.Keys > 0:
			io.ErrPrintln("Rows that repeat a key, and were added to its count:", &repeats)
		}
		return data, err
	})
}

func (f *buildFlags) newSet(io commands.IO) *commands.Command {
	return f.newKind(io, "keyset", "was a key seen? exact, in 20 bytes a key", keyfile.Ignored, func(*flag.FlagSet) {}, kinds.BuildSet)
}

func (f *buildFlags) newKind(io commands.IO, kind, question string, counts keyfile.CountUse, shape flagsFunc, encode func(keyfile.Source) ([]byte, error)) *commands.Command {
	return commands.NewCommand(commands.Metadata{
		Name:       kind,
		ShortUsage: "gnosketch build " + kind + " [flags] -o OUT FILE",
		ShortHelp:  question,
		LongHelp:   keysHelp + " Give any size that your realm's constructor has.",
	}, shape, func(_ context.Context, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("build %s takes one file of keys, or - for standard input", kind)
		}
		if err := cmp.Or(f.checkOutput(), f.spareInput(args[0])); err != nil {
			return err
		}
		var read keyfile.Summary
		f.options.Counts = counts
		f.options.Strays = keyfile.RefuseStrays
		data, err := encode(f.source(args[0], kinds.MaxKeyLen[kind], io).Watch(read.Add))
		if err != nil {
			return err
		}
		io.Println("Keys read:", &read)
		io.Println("gno addresses among them:", terminal.English.Sprint(read.Addresses))
		return f.save(data, io)
	})
}

// spareInput refuses an output that is the input, or that a pipe may be reading.
func (f *buildFlags) spareInput(name string) error {
	input, err := os.Stat(name)
	if name == "-" {
		input, err = os.Stdin.Stat()
	}
	output, _ := os.Stat(f.output)
	switch {
	case err != nil || output == nil || !output.Mode().IsRegular(): // reading or writing will say what is wrong
	case os.SameFile(input, output):
		return fmt.Errorf("-o %s would replace the file of keys", f.output)
	case !input.Mode().IsRegular() && output.Size() > 0:
		if _, _, err := kinds.ReadFile(f.output, kinds.Latest); err != nil {
			return fmt.Errorf("-o %s would replace a file that is not an encoding, and may be where the keys come from; delete it, or give another name", f.output)
		}
	}
	return nil
}
