package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"slices"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/kinds"
)

type statusFlags struct {
	readFlags
	json bool
}

func (f *statusFlags) RegisterFlags(flags *flag.FlagSet) {
	f.readFlags.RegisterFlags(flags)
	flags.BoolVar(&f.json, "json", false, "print JSON: a list with an object for each structure")
}

func newStatus(io commands.IO) *commands.Command {
	var flags statusFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "status",
		ShortUsage: "gnosketch status -remote ADDRESS -realm PATH [-json] [VARIABLE...]",
		ShortHelp:  "say how full and how accurate a realm's structures are, with no transaction",
		LongHelp:   "With no VARIABLE it searches all of the realm's variables. It fails if a filter is overfull,\nor may lie where it cannot look, so it can run from cron.",
	}, &flags, func(ctx context.Context, args []string) error { return flags.status(ctx, io, args) })
}

func (f *statusFlags) status(ctx context.Context, io commands.IO, variables []string) error {
	realm, err := f.open(ctx)
	if err != nil {
		return err
	}
	described, unsure, err := realm.Status(ctx, variables)
	for _, facts := range described {
		if slices.Contains(facts, kinds.Fact{Name: "overfull", Value: true}) {
			err = errors.Join(err, fmt.Errorf("%s is overfull", facts[0].Value))
		}
		if !f.json {
			err = errors.Join(err, facts.Print(io.Out()))
			io.Println()
		}
	}
	if f.json && described != nil {
		err = errors.Join(err, json.NewEncoder(io.Out()).Encode(described))
	}
	if unsure != "" {
		io.ErrPrintfln("More structures may lie where status cannot look, in: %s", unsure)
	}
	return err
}
