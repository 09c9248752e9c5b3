package gnopkg

import (
	"fmt"
	"slices"

	"github.com/gnolang/gno/gnovm/pkg/packages"
)

// WithImports returns wanted and all that they import, each after its imports.
// An import that is not among known comes from gno's examples.
func WithImports(known []Package, wanted ...Package) ([]Package, error) {
	return Order(wanted, func(pkgPath string) (Package, error) {
		if p, ok := Find(known, pkgPath); ok {
			return p, nil
		}
		p, err := Example(pkgPath)
		if err != nil {
			return Package{}, fmt.Errorf("cannot find %s: %w", pkgPath, err)
		}
		return p, nil
	})
}

// Order returns wanted and all that they import, each after its imports. It
// calls fetch once for each import that is not among wanted, and leaves the
// import out if fetch gives the zero Package.
func Order(wanted []Package, fetch func(pkgPath string) (Package, error)) ([]Package, error) {
	all, err := fetchImports(wanted, fetch)
	if err != nil {
		return nil, err
	}
	return sortByImports(all)
}

// fetchImports returns wanted, and then what fetch gives for their imports and for those imports' own.
func fetchImports(wanted []Package, fetch func(pkgPath string) (Package, error)) ([]Package, error) {
	seen := map[string]bool{}
	for _, p := range wanted {
		seen[p.Path] = true
	}
	all := slices.Clone(wanted)
	for i := 0; i < len(all); i++ { // all grows
		imports, err := all[i].Imports()
		if err != nil {
			return nil, err
		}
		for _, pkgPath := range imports {
			if seen[pkgPath] {
				continue
			}
			seen[pkgPath] = true
			p, err := fetch(pkgPath)
			if err != nil {
				return nil, err
			}
			if p.Path != "" {
				all = append(all, p)
			}
		}
	}
	return all, nil
}

// sortByImports puts each package after those that it imports, and gives each path once.
func sortByImports(all []Package) ([]Package, error) {
	var list packages.PkgList
	for _, p := range all {
		imports, err := p.importsAmong(all)
		if err != nil {
			return nil, err
		}
		list = append(list, &packages.Package{
			ImportPath: p.Path,
			Imports:    map[packages.FileKind][]string{packages.FileKindPackageSource: imports},
		})
	}
	sorted, err := list.Sort()
	if err != nil {
		return nil, err
	}
	var ordered []Package
	for _, entry := range sorted {
		p, _ := Find(all, entry.ImportPath)
		ordered = append(ordered, p)
	}
	return ordered, nil
}

func (p Package) importsAmong(all []Package) ([]string, error) {
	imports, err := p.Imports()
	if err != nil {
		return nil, err
	}
	var present []string
	for _, pkgPath := range imports {
		if _, ok := Find(all, pkgPath); ok {
			present = append(present, pkgPath)
		}
	}
	return present, nil
}
