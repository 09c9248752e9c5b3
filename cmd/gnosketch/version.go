package main

import (
	"context"
	"runtime/debug"

	"github.com/gnolang/gno/tm2/pkg/commands"
)

// release heads CHANGELOG.md.
const release = "0.5.0"

func newVersion(io commands.IO) *commands.Command {
	return commands.NewCommand(commands.Metadata{
		Name:       "version",
		ShortUsage: "gnosketch version",
		ShortHelp:  "print the release, the format that it writes, and its gno",
	}, commands.NewEmptyConfig(), func(context.Context, []string) error {
		io.Printfln("gnosketch %s, which writes format 2", release)
		if build, ok := debug.ReadBuildInfo(); ok {
			for _, module := range build.Deps {
				if module.Path == "github.com/gnolang/gno" {
					io.Println("gno", module.Version)
				}
			}
		}
		return nil
	})
}
