package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/deploy"
	"gnosketch/internal/gnopkg"
)

const versionHelp = "what the paths of gnosketch's packages end with; a new one lets this release lie beside an earlier"

func newVendor(io commands.IO) *commands.Command {
	var namespace, version string
	flags := flagsFunc(func(flags *flag.FlagSet) {
		flags.StringVar(&namespace, "namespace", "", "your address or registered name (default: the one in DIR's gnomod.toml files)")
		flags.StringVar(&version, "version", gnopkg.Version, versionHelp)
	})
	return commands.NewCommand(commands.Metadata{
		Name:       "vendor",
		ShortUsage: "gnosketch vendor [flags] DIR [PACKAGE...]",
		ShortHelp:  "copy the packages into your workspace, under your namespace",
		LongHelp: "Copies all packages unless some are named. They get the import paths that deploy gives them.\n" +
			"What your code imports of gno's own packages, such as p/nt, comes too.",
	}, flags, func(_ context.Context, args []string) error {
		if len(args) == 0 {
			return errors.New("vendor takes your workspace's folder, such as . for this one")
		}
		return vendor(io, namespace, version, args[0], args[1:])
	})
}

func vendor(io commands.IO, namespace, version, dir string, names []string) error {
	release, err := deploy.NewRelease(gnopkg.Namespace, version)
	if err != nil {
		return err
	}
	libraries := release.Names(gnopkg.Package.IsLibrary)
	if _, err := os.Stat(dir); err != nil && slices.Contains(libraries, dir) {
		return fmt.Errorf("%s is a package, and the folder comes first: gnosketch vendor . %s", dir, dir)
	}
	for _, name := range names {
		if !slices.Contains(libraries, name) {
			return release.Unknown(name)
		}
	}
	if len(names) == 0 {
		names = libraries
	}

	if namespace == "" {
		if namespace, err = deploy.WorkspaceNamespace(dir); err != nil {
			return err
		}
	}
	if release, err = deploy.NewRelease(namespace, version); err != nil {
		return err
	}
	packages, err := release.Select(names...)
	if err != nil {
		return err
	}
	copies, err := deploy.Vendor(dir, packages)
	if err != nil {
		return err
	}

	table := tabwriter.NewWriter(io.Out(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "import\tcopied to")
	for _, copied := range copies {
		if !strings.Contains(copied.Path, "/internal/") {
			fmt.Fprintf(table, "%q\t%s\n", copied.Path, copied.Dir)
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	unresolved, err := deploy.Unresolved(dir)
	if unresolved != "" {
		io.ErrPrintln("\ngno will ask a public chain for these imports, which the workspace still lacks:", unresolved)
	}
	return err
}
