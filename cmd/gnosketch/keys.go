package main

import (
	"flag"
	"os"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/keyfile"
)

// keyFlags say how to read a file of keys.
type keyFlags struct{}

func (f *keyFlags) RegisterFlags(*flag.FlagSet) {}

func (f *keyFlags) readKeys(name string, io commands.IO) (*keyfile.Stream, error) {
	if name == "-" {
		return keyfile.Read("standard input", io.In())
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return keyfile.Read(name, file)
}
