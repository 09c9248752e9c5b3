package deploy

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/gnovm/pkg/gnolang"
	"github.com/gnolang/gno/tm2/pkg/crypto"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// Folder returns the package in dir, and what it imports that is the user's to
// deploy: from its own namespace, or from one of also.
//
// Those come from the workspace, so that what was tested is what is sent. One
// that is neither there nor on the chain comes from this release.
func Folder(ctx context.Context, client *chain.Client, dir string, also ...string) ([]gnopkg.Package, error) {
	p, err := readOwnFolder(dir, client.Address())
	if err != nil {
		return nil, err
	}
	w, err := openWorkspace(dir)
	if err != nil {
		return nil, err
	}

	own := append([]string{gnopkg.NamespaceOf(p.Path)}, also...)
	var elsewhere []string // the user's imports that the workspace lacks
	packages, err := gnopkg.Order([]gnopkg.Package{p}, func(pkgPath string) (gnopkg.Package, error) {
		if !slices.Contains(own, gnopkg.NamespaceOf(pkgPath)) {
			return gnopkg.Package{}, nil
		}
		copied, ok := gnopkg.Find(w.packages, pkgPath)
		if !ok {
			elsewhere = append(elsewhere, pkgPath)
		}
		return copied, nil
	})
	if err != nil {
		return nil, err
	}

	for _, pkgPath := range elsewhere {
		released, err := neededOfRelease(ctx, client, pkgPath)
		if err != nil {
			return nil, err
		}
		packages = append(packages, released...)
	}
	return packages, nil
}

// readOwnFolder returns the package in dir, if its path is one that the account could deploy.
func readOwnFolder(dir string, account crypto.Address) (gnopkg.Package, error) {
	p, err := gnopkg.ReadDir(dir)
	if err != nil {
		return gnopkg.Package{}, err
	}
	if !gnolang.IsRealmPath(p.Path) && !gnolang.IsPPackagePath(p.Path) {
		return gnopkg.Package{}, fmt.Errorf("the module in %s is %q; it must be like gno.land/r/%s/NAME", dir, p.Path, account)
	}
	if err := CheckOwner(gnopkg.NamespaceOf(p.Path), account); err != nil {
		return gnopkg.Package{}, fmt.Errorf("%s: %w", dir, err)
	}
	return p, nil
}

// neededOfRelease returns this release's package for a path, with its imports. It returns
// nothing if the path is live already, or is not one of ours.
func neededOfRelease(ctx context.Context, client *chain.Client, pkgPath string) ([]gnopkg.Package, error) {
	meta, err := readMeta(ctx, client, pkgPath)
	if err != nil {
		return nil, err
	}
	if meta.Status == vm.PackageStatusLive {
		return nil, nil
	}
	project, err := gnopkg.ProjectAt(gnopkg.NamespaceOf(pkgPath), versionOf(pkgPath))
	if err != nil {
		return nil, err
	}
	p, ok := gnopkg.Find(project, pkgPath)
	if !ok {
		return nil, nil
	}
	return Release(project).withImports(p)
}

// isFolder reports whether p was read from the user's disk, and not from the release.
func isFolder(p gnopkg.Package) bool {
	return filepath.IsAbs(p.Dir)
}
