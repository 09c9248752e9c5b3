package deploy

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"

	"gnosketch/internal/chain"
	"gnosketch/internal/source"
)

// Status is what a chain holds at a package's path.
type Status int

const (
	Absent    Status = iota
	Live             // the same code
	Held             // the user's submission, awaiting approval; it cannot be read
	Different        // other code, or another account's submission
)

func readMeta(client *chain.Client, pkgPath string) (meta vm.PackageMeta, err error) {
	answer, err := client.Ask("vm/qpkgmeta_json", pkgPath)
	if err == nil {
		err = json.Unmarshal([]byte(answer), &meta)
	}
	return meta, err
}

func readStatus(client *chain.Client, p source.Package) (Status, error) {
	meta, err := readMeta(client, p.Path)
	switch {
	case err != nil || meta.Status == vm.PackageStatusAbsent:
		return Absent, err
	case meta.Status == vm.PackageStatusInert && meta.Creator == client.Address().String():
		return Held, nil
	case meta.Status == vm.PackageStatusInert:
		return Different, nil
	}

	// Only code counts: the chain edits gnomod.toml, and a README does not run.
	ours, theirs := maps.Clone(p.Files), map[string]string{}
	maps.DeleteFunc(ours, func(name, _ string) bool { return !source.IsCode(name) })
	listing, err := client.Ask("vm/qfile", p.Path)
	if err != nil {
		return Absent, err
	}
	for name := range strings.SplitSeq(listing, "\n") {
		if source.IsCode(name) {
			if theirs[name], err = client.Ask("vm/qfile", p.Path+"/"+name); err != nil {
				return Absent, err
			}
		}
	}
	if !maps.Equal(ours, theirs) {
		return Different, nil
	}
	return Live, nil
}
