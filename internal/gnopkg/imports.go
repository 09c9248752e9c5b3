package gnopkg

import (
	"path/filepath"
	"slices"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
	"github.com/gnolang/gno/gnovm/pkg/packages"
)

// Imports returns the paths that a gno file imports.
func Imports(name, code string) ([]string, error) {
	imports, err := packages.FileImports(name, code, nil)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, imported := range imports {
		paths = append(paths, imported.PkgPath)
	}
	return paths, nil
}

// Imports returns the paths that p's code imports, other than the standard library's.
func (p Package) Imports() ([]string, error) {
	var paths []string
	for _, file := range p.MemFiles() {
		if !IsCode(file.Name) {
			continue
		}
		imports, err := Imports(filepath.Join(p.Dir, file.Name), file.Body)
		if err != nil {
			return nil, err
		}
		imports = slices.DeleteFunc(imports, gnolang.IsStdlib)
		paths = append(paths, imports...)
	}
	return paths, nil
}
