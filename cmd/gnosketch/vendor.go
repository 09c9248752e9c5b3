package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gnolang/gno/tm2/pkg/commands"

	"gnosketch/internal/deploy"
	"gnosketch/internal/source"
)

type vendorFlags struct {
	namespace string
}

func (f *vendorFlags) RegisterFlags(flags *flag.FlagSet) {
	flags.StringVar(&f.namespace, "namespace", "", "your address or registered name (default: the one in DIR's gnomod.toml files)")
}

func newVendor(io commands.IO) *commands.Command {
	var flags vendorFlags
	return commands.NewCommand(commands.Metadata{
		Name:       "vendor",
		ShortUsage: "gnosketch vendor [flags] DIR [PACKAGE...]",
		ShortHelp:  "copy the packages into your workspace, under your namespace",
		LongHelp:   "Copies all packages unless some are named. They get the import paths that deploy gives them.",
	}, &flags, func(_ context.Context, args []string) (err error) {
		if len(args) == 0 {
			return errors.New("vendor takes your workspace's folder, such as . for this one")
		}
		dir := args[0]
		if _, err := os.Stat(dir); err != nil {
			if _, err := deploy.Select(source.Namespace, args[:1], false); err == nil {
				return fmt.Errorf("%s is a package, and the folder comes first: gnosketch vendor . %s", dir, dir)
			}
		}
		if flags.namespace == "" {
			if flags.namespace, err = deploy.WorkspaceNamespace(dir); err != nil {
				return err
			}
		}
		packages, err := deploy.Select(flags.namespace, args[1:], false)
		if err != nil {
			return err
		}
		if err := deploy.Vendor(dir, packages); err != nil {
			return err
		}
		io.Printfln("Copied into %s. Import them as:", filepath.Join(dir, deploy.VendorFolder))
		for _, p := range packages {
			if p.IsLibrary() {
				io.Printfln("  %q", p.Path)
			}
		}
		return nil
	})
}
