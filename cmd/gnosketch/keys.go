package main

import (
	"errors"
	"flag"
	"os"
	"slices"
	"strings"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/go/decaytopk"
	"gnosketch/internal/keyfile"
)

const keysHelp = "FILE has one key a line, unless its name, -format or -column says otherwise; - is standard input."

const formatHelp = "the file's form, if its name does not say: list (with # comments), lines (each as it is), hosts, json, balances, csv or tsv"

// keyFlags say how to read a file of keys.
type keyFlags struct {
	options keyfile.Options
}

func (f *keyFlags) RegisterFlags(flags *flag.FlagSet) {
	flags.Func("format", formatHelp, func(typed string) error {
		if f.options.Format = strings.ToLower(typed); !slices.Contains(keyfile.Formats, f.options.Format) {
			return errors.New("give one of " + strings.Join(keyfile.Formats, ", "))
		}
		return nil
	})
	flags.StringVar(&f.options.Column, "column", "", "read the keys from this column of a CSV or TSV file: its name, or with -no-header its number from 1")
	flags.BoolVar(&f.options.NoHeader, "no-header", false, "the file's first row holds a key")
}

// registerHeights adds the flag for a command that has a use for heights.
func (f *keyFlags) registerHeights(flags *flag.FlagSet) {
	flags.StringVar(&f.options.HeightColumn, "height-column", "", "read each key's block height from this column: its name or number")
}

// registerCounts adds the flag for a command that has a use for counts.
func (f *keyFlags) registerCounts(flags *flag.FlagSet) {
	flags.StringVar(&f.options.CountColumn, "count-column", "", "read each key's count from this column: its name or number")
}

// source returns the keys in the named file, or for - in standard input.
func (f *keyFlags) source(name string, maxKeyLen int, io commands.IO) keyfile.Source {
	options := f.options
	options.MaxKeyLen, options.Note = maxKeyLen, func(note string) { io.ErrPrintln(note) }
	if name == "-" {
		return keyfile.Scan("standard input", io.In(), options)
	}
	return func(visit func(keyfile.Arrival)) error {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		return keyfile.Scan(name, file, options)(visit)
	}
}

// readKeys returns keys for the demo realm, which puts them in a top-k table too.
func (f *keyFlags) readKeys(name string, io commands.IO) (*keyfile.Stream, error) {
	f.options.Counts = keyfile.Ignored
	return keyfile.Keep(f.source(name, decaytopk.MaxKeyLen, io))
}
