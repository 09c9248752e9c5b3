package gnopkg

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
	"github.com/gnolang/gno/gnovm/pkg/packages"
)

// Imports returns the paths that a gno file imports.
func Imports(name, code string) (paths []string, err error) {
	imports, err := packages.FileImports(name, code, nil)
	for _, imported := range imports {
		paths = append(paths, imported.PkgPath)
	}
	return paths, err
}

// Imports returns the paths that p's code imports, other than the standard library's.
func (p Package) Imports() (paths []string, err error) {
	for _, file := range p.MemFiles() {
		if !IsCode(file.Name) {
			continue
		}
		imports, err := Imports(filepath.Join(p.Dir, file.Name), file.Body)
		if err != nil {
			return nil, err
		}
		paths = append(paths, slices.DeleteFunc(imports, gnolang.IsStdlib)...)
	}
	return paths, nil
}

// Find returns the package at a path.
func Find(among []Package, pkgPath string) (Package, bool) {
	if i := slices.IndexFunc(among, func(p Package) bool { return p.Path == pkgPath }); i >= 0 {
		return among[i], true
	}
	return Package{}, false
}

// WithImports returns wanted and all that they import, each after its imports.
// An import that is not among known comes from gno's examples.
func WithImports(known []Package, wanted ...Package) ([]Package, error) {
	return Order(wanted, func(pkgPath string) (Package, error) {
		if p, ok := Find(known, pkgPath); ok {
			return p, nil
		}
		p, err := Example(pkgPath)
		if err != nil {
			return p, fmt.Errorf("cannot find %s: %w", pkgPath, err)
		}
		return p, nil
	})
}

// Order returns wanted and all that they import, each after its imports. It
// calls fetch once for each import that is not among wanted, and leaves the
// import out if fetch gives the zero Package.
func Order(wanted []Package, fetch func(pkgPath string) (Package, error)) (ordered []Package, err error) {
	seen := map[string]bool{}
	var visit func(pkgPath string) error
	visit = func(pkgPath string) (err error) {
		if seen[pkgPath] {
			return nil
		}
		seen[pkgPath] = true
		p, ok := Find(wanted, pkgPath)
		if !ok {
			if p, err = fetch(pkgPath); err != nil || p.Path == "" {
				return err
			}
		}
		imports, err := p.Imports()
		if err != nil {
			return err
		}
		for _, imported := range imports {
			if err := visit(imported); err != nil {
				return err
			}
		}
		ordered = append(ordered, p)
		return nil
	}
	for _, p := range wanted {
		if err := visit(p.Path); err != nil {
			return nil, err
		}
	}
	return ordered, nil
}
