package deploy

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// Status is what a chain holds at a package's path.
type Status int

const (
	Absent      Status = iota
	Live               // the same code
	Held               // the user's submission of the same code, awaiting approval
	Unverified         // the user's submission of other code, or by other means
	Underfunded        // the user's submission, whose approval would pass its deposit cap
	Stranded           // a submission that the chain has stopped approving, and which is in nobody's way
	Different          // other code, or another account's submission
)

func readMeta(ctx context.Context, client *chain.Client, pkgPath string) (meta vm.PackageMeta, err error) {
	answer, err := client.AskContext(ctx, "vm/qpkgmeta_json", pkgPath)
	if err == nil {
		err = json.Unmarshal([]byte(answer), &meta)
	}
	if err != nil {
		return meta, fmt.Errorf("reading %s: %w", pkgPath, err)
	}
	return meta, nil
}

// readCode returns the code of a live package.
func readCode(ctx context.Context, client *chain.Client, pkgPath string) (gnopkg.Package, error) {
	p := gnopkg.Inline(pkgPath, "")
	delete(p.Files, "main.gno") // the plain gnomod.toml stays, since the chain edits its own
	listing, err := client.AskContext(ctx, "vm/qfile", pkgPath)
	for name := range strings.SplitSeq(listing, "\n") {
		if err == nil && gnopkg.IsCode(name) {
			p.Files[name], err = client.AskContext(ctx, "vm/qfile", pkgPath+"/"+name)
		}
	}
	if err != nil {
		return p, fmt.Errorf("reading %s: %w", pkgPath, err)
	}
	return p, nil
}

func readStatus(ctx context.Context, client *chain.Client, p gnopkg.Package) (Status, vm.PackageMeta, error) {
	meta, err := readMeta(ctx, client, p.Path)
	switch held := meta.Status == vm.PackageStatusInert; {
	case err != nil || meta.Status == vm.PackageStatusAbsent:
		return Absent, meta, err
	case held && meta.Reason == vm.ReasonPolicyMoved:
		return Stranded, meta, nil
	case held && meta.Creator != client.Address().String():
		return Different, meta, nil
	case held && heldCap(meta)%marks != mark(p):
		return Unverified, meta, nil
	case held:
		return Held, meta, nil
	}
	theirs, err := readCode(ctx, client, p.Path)
	if !gnopkg.SameCode(p, theirs) {
		return Different, meta, err
	}
	return Live, meta, err
}

// withChainImports returns packages and all that they import, each after its
// imports. An import that is not among them must be live, and is read from the chain.
func withChainImports(ctx context.Context, client *chain.Client, packages []gnopkg.Package) ([]gnopkg.Package, error) {
	var lacking []string
	ordered, err := gnopkg.Order(packages, func(pkgPath string) (gnopkg.Package, error) {
		meta, err := readMeta(ctx, client, pkgPath)
		if err != nil || meta.Status != vm.PackageStatusLive {
			lacking = append(lacking, pkgPath)
			return gnopkg.Package{}, err
		}
		return readCode(ctx, client, pkgPath)
	})
	if err != nil || len(lacking) == 0 {
		return ordered, err
	}
	return nil, fmt.Errorf("the code imports packages that this chain lacks: %s", listImports(lacking))
}

// listImports ends a message with imports that cannot be found.
func listImports(paths []string) string {
	list := strings.Join(paths, ", ")
	if strings.Contains(list, "/p/"+gnopkg.Namespace+"/") {
		list += fmt.Sprintf("\n%q is only a local name; in your imports, put your own namespace in its place", gnopkg.Namespace)
	}
	return list
}
