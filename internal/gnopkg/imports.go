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
	all, fetched := slices.Clone(wanted), map[string]bool{}
	isAbsent := func(pkgPath string) bool { _, found := Find(all, pkgPath); return !found }
	var list packages.PkgList
	for i := 0; i < len(all); i++ {
		imports, err := all[i].Imports()
		if err != nil {
			return nil, err
		}
		for _, imported := range imports {
			if isAbsent(imported) && !fetched[imported] {
				fetched[imported] = true
				if p, err := fetch(imported); err != nil {
					return nil, err
				} else if p.Path != "" {
					all = append(all, p)
				}
			}
		}
		present := map[packages.FileKind][]string{packages.FileKindPackageSource: slices.DeleteFunc(imports, isAbsent)}
		list = append(list, &packages.Package{ImportPath: all[i].Path, Imports: present})
	}
	sorted, err := list.Sort()
	for _, entry := range sorted {
		p, _ := Find(all, entry.ImportPath)
		ordered = append(ordered, p)
	}
	return ordered, err
}
