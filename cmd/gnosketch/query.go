package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/keyfile"
	"gnosketch/internal/kinds"
)

type queryFlags struct {
	keyFlags
	keyFile string
	height  int64
	json    bool
}

func (f *queryFlags) RegisterFlags(flags *flag.FlagSet) {
	f.keyFlags.RegisterFlags(flags)
	flags.StringVar(&f.keyFile, "keys", "", "also ask about each key in this file; - is standard input")
	flags.BoolVar(&f.json, "json", false, "print JSON: a list of answers, or with no key one object")
	registerHeight(flags, &f.height, "read a top-k table or a limiter at this block height (default: its latest)")
}

func newQuery(io commands.IO) *commands.Command {
	flags := queryFlags{height: kinds.Latest}
	flags.options.Counts = keyfile.Ignored
	return commands.NewCommand(commands.Metadata{
		Name:       "query",
		ShortUsage: "gnosketch query [flags] ENCODING [--] [KEY...]",
		ShortHelp:  "ask a saved structure about keys, or describe it",
		LongHelp:   "ENCODING is a file from build or pull. Put -- before the keys if one of them may start with a hyphen.",
	}, &flags, func(_ context.Context, args []string) error {
		if len(args) == 0 {
			return errors.New("query takes a file from build or pull, and then any keys")
		}
		return flags.query(io, args[0], args[1:])
	})
}

func (f *queryFlags) query(io commands.IO, name string, keys []string) error {
	if f.keyFile == "" && f.describeFile() {
		return errors.New("-format, -separator, -column, -no-header and -any-keys need a file, given with -keys")
	}
	_, opened, err := kinds.ReadFile(name, f.height)
	switch {
	case err != nil:
		return err
	case len(keys) == 0 && f.keyFile == "" && f.json:
		return json.NewEncoder(io.Out()).Encode(opened.Description)
	case len(keys) == 0 && f.keyFile == "":
		return opened.Description.Print(io.Out())
	case opened.Answer == nil:
		return fmt.Errorf("%s is a %s, which knows nothing of single keys; give no key to see its count", name, opened.Kind)
	}

	for i, typed := range keys {
		if keys[i], err = keyfile.Clean(typed, kinds.MaxKeyLen[opened.Kind]); err != nil {
			return fmt.Errorf("key %d: %w", i+1, err)
		} else if keys[i] == "" {
			return fmt.Errorf("key %d is blank", i+1)
		}
	}
	var rest func(func(keyfile.Arrival)) error
	if f.keyFile != "" { // all of it is checked before the first answer
		stream, err := keyfile.Spool(f.source(f.keyFile, kinds.MaxKeyLen[opened.Kind], io))
		if err != nil {
			return err
		}
		defer stream.Close()
		rest = stream.Each
	}

	answers := kinds.RowWriter{Out: io.Out(), JSON: f.json}
	ask := func(a keyfile.Arrival) { answers.Add(kinds.Row(a.Key, opened.Answer(a.Key))) }
	for _, key := range keys {
		ask(keyfile.Arrival{Key: key})
	}
	if rest != nil {
		if err := rest(ask); err != nil {
			return err
		}
	}
	return answers.Close()
}
