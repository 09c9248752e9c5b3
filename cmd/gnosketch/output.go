package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/kinds"
)

// outputFlags name the file that an encoding goes to.
type outputFlags struct {
	output string
}

func (f *outputFlags) RegisterFlags(flags *flag.FlagSet) {
	flags.StringVar(&f.output, "o", "", "the file to write, or to replace (required)")
}

// checkOutput finds the usual mistakes before the work starts.
func (f *outputFlags) checkOutput() error {
	if f.output == "" || f.output == "-" {
		return errors.New("give the file to write with -o")
	}
	if _, err := os.Stat(filepath.Dir(f.output)); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.output, err)
	}
	return nil
}

// save writes an encoding, and describes it.
func (f *outputFlags) save(data []byte, io commands.IO) error {
	opened, err := kinds.Open(data, kinds.Latest)
	if err != nil {
		return err
	}
	if err := kinds.WriteFile(f.output, data); err != nil {
		return err
	}
	io.Println("Wrote", f.output)
	return slices.DeleteFunc(opened.Description, func(fact kinds.Fact) bool { return fact.Name == "top" }).Print(io.Out())
}
