package deploy

import (
	"context"
	"fmt"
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
	p, err := gnopkg.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	if !gnolang.IsRealmPath(p.Path) && !gnolang.IsPPackagePath(p.Path) {
		return nil, fmt.Errorf("the module in %s is %q; it must be like gno.land/r/%s/NAME", dir, p.Path, client.Address())
	}
	namespace := gnopkg.NamespaceOf(p.Path)
	if err := CheckOwner(namespace, client.Address()); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	w, err := openWorkspace(dir)
	if err != nil {
		return nil, err
	}

	own := append([]string{namespace}, also...)
	var released []gnopkg.Package
	local, err := gnopkg.Order([]gnopkg.Package{p}, func(pkgPath string) (none gnopkg.Package, _ error) {
		if !slices.Contains(own, gnopkg.NamespaceOf(pkgPath)) {
			return none, nil
		}
		if copied, ok := gnopkg.Find(w.packages, pkgPath); ok {
			return copied, nil
		}
		meta, err := readMeta(ctx, client, pkgPath)
		if err != nil || meta.Status == vm.PackageStatusLive {
			return none, err
		}
		release, err := gnopkg.ProjectAt(gnopkg.NamespaceOf(pkgPath), versionOf(pkgPath))
		if ours, ok := gnopkg.Find(release, pkgPath); ok {
			var needed []gnopkg.Package
			needed, err = within(release, ours)
			released = append(released, needed...)
		}
		return none, err
	})
	return append(local, released...), err
}

// CheckOwner refuses a namespace that is another account's address. Who owns a name is the chain's to say.
func CheckOwner(namespace string, own crypto.Address) error {
	if address, err := crypto.AddressFromBech32(namespace); err == nil && address != own {
		return fmt.Errorf("the namespace %s is another account's address; this key's is %s", namespace, own)
	}
	return nil
}
