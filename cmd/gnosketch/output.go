package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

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

// spareInput refuses an output that is the file of keys, or that a pipe may be reading.
func (f *outputFlags) spareInput(name string) error {
	output, err := os.Stat(f.output)
	if err != nil || !output.Mode().IsRegular() {
		return nil // writing will say what is wrong
	}
	input, err := statInput(name)
	if err != nil {
		return nil // and here reading will
	}
	if os.SameFile(input, output) {
		return fmt.Errorf("-o %s would replace the file of keys", f.output)
	}
	if input.Mode().IsRegular() || output.Size() == 0 {
		return nil
	}
	if _, err := kinds.ReadFile(f.output, kinds.Latest); err != nil {
		return fmt.Errorf("-o %s would replace a file that is not an encoding, and may be where the keys come from; delete it, or give another name", f.output)
	}
	return nil
}

func statInput(name string) (os.FileInfo, error) {
	if name == "-" {
		return os.Stdin.Stat()
	}
	return os.Stat(name)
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
	return opened.Summary().Print(io.Out())
}
