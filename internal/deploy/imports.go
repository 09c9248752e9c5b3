package deploy

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// Lacking is the error for imports that are neither on the chain nor being sent.
type Lacking struct {
	paths  []string
	Copies []string // the folders of those that the user has, and could send
}

func (e Lacking) Error() string {
	return "the code imports packages that this chain lacks: " + listImports(e.paths)
}

// withChainImports returns packages and all that they import, each after its
// imports. An import that is not among them must be live, and is read from the chain.
func withChainImports(ctx context.Context, client *chain.Client, packages []gnopkg.Package) ([]gnopkg.Package, error) {
	var lacking Lacking
	ordered, err := gnopkg.Order(packages, func(pkgPath string) (gnopkg.Package, error) {
		meta, err := readMeta(ctx, client, pkgPath)
		if err != nil {
			return gnopkg.Package{}, err
		}
		if meta.Status == vm.PackageStatusLive {
			return client.Code(ctx, pkgPath)
		}
		lacking.paths = append(lacking.paths, pkgPath)
		copied, ok := findBeside(packages, pkgPath)
		if !ok {
			return gnopkg.Package{}, nil
		}
		if CheckOwner(gnopkg.NamespaceOf(pkgPath), client.Address()) == nil {
			lacking.Copies = append(lacking.Copies, copied.Dir)
		}
		return copied, nil // the chain may lack its imports too
	})
	if err != nil {
		return nil, err
	}
	if len(lacking.paths) > 0 {
		return nil, lacking
	}
	return ordered, nil
}

// findBeside looks for a path in the workspaces of the user's folders.
func findBeside(packages []gnopkg.Package, pkgPath string) (gnopkg.Package, bool) {
	for _, p := range packages {
		if !isFolder(p) {
			continue
		}
		w, _ := openWorkspace(p.Dir) // Folder has reported any error
		if copied, ok := gnopkg.Find(w.packages, pkgPath); ok {
			return copied, true
		}
	}
	return gnopkg.Package{}, false
}

// listImports ends a message with imports that cannot be found.
func listImports(paths []string) string {
	list := strings.Join(paths, ", ")
	if slices.ContainsFunc(paths, hasLocalName) {
		list += fmt.Sprintf("\n%q is only a local name; in your imports, put your own namespace in its place", gnopkg.Namespace)
	}
	return list
}

func hasLocalName(pkgPath string) bool {
	return strings.Contains(pkgPath, "/p/"+gnopkg.Namespace+"/")
}
