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

type vendorFlags struct {
	namespace, version string
}

func (f *vendorFlags) RegisterFlags(flags *flag.FlagSet) {
	flags.StringVar(&f.namespace, "namespace", "", "your address or registered name (default: the one in DIR's gnomod.toml files)")
	flags.StringVar(&f.version, "version", gnopkg.Version, versionHelp)
}

func newVendor(io commands.IO) *commands.Command {
	var flags vendorFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "vendor",
		ShortUsage: "gnosketch vendor [flags] DIR [PACKAGE...]",
		ShortHelp:  "copy the packages into your workspace, under your namespace",
		LongHelp: "Copies all packages unless some are named. They get the import paths that deploy gives them.\n" +
			"What your code imports of gno's own packages, such as p/nt, comes too.",
	}, &flags, func(_ context.Context, args []string) error {
		if len(args) == 0 {
			return errors.New("vendor takes your workspace's folder, such as . for this one")
		}
		return flags.vendor(io, args[0], args[1:])
	})
}

func (f *vendorFlags) vendor(io commands.IO, dir string, args []string) error {
	names, err := f.libraries(dir, args)
	if err != nil {
		return err
	}
	namespace, err := f.namespaceFor(dir)
	if err != nil {
		return err
	}
	release, err := deploy.NewRelease(namespace, f.version)
	if err != nil {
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
	if err := printVendored(io, copies); err != nil {
		return err
	}
	return noteUnresolved(io, dir)
}

// libraries returns the names of the libraries to copy. It needs no namespace, so that
// a mistake in the arguments is reported before the workspace is read.
func (f *vendorFlags) libraries(dir string, args []string) ([]string, error) {
	release, err := deploy.NewRelease(gnopkg.Namespace, f.version)
	if err != nil {
		return nil, err
	}
	libraries := release.Names(gnopkg.Package.IsLibrary)
	if slices.Contains(libraries, dir) {
		if _, err := os.Stat(dir); err != nil {
			return nil, fmt.Errorf("%s is a package, and the folder comes first: gnosketch vendor . %s", dir, dir)
		}
	}
	if len(args) == 0 {
		return libraries, nil
	}
	for _, name := range args {
		if !slices.Contains(libraries, name) {
			return nil, release.Unknown(name)
		}
	}
	return args, nil
}

func (f *vendorFlags) namespaceFor(dir string) (string, error) {
	if f.namespace != "" {
		return f.namespace, nil
	}
	return deploy.WorkspaceNamespace(dir)
}

func printVendored(io commands.IO, copies []gnopkg.Package) error {
	table := tabwriter.NewWriter(io.Out(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "import\tcopied to")
	for _, copied := range copies {
		if !strings.Contains(copied.Path, "/internal/") {
			fmt.Fprintf(table, "%q\t%s\n", copied.Path, copied.Dir)
		}
	}
	return table.Flush()
}

func noteUnresolved(io commands.IO, dir string) error {
	unresolved, err := deploy.Unresolved(dir)
	if err != nil {
		return err
	}
	if unresolved != "" {
		io.ErrPrintln("\ngno will ask a public chain for these imports, which the workspace still lacks:", unresolved)
	}
	return nil
}
