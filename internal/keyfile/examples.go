package keyfile

import (
	"io/fs"
	"os"
	"path/filepath"

	"gnosketch/internal/gnopkg"
)

// Examples returns real data that every install has: each import in each file
// of gno's examples.
func Examples() (*Stream, error) {
	root, err := gnopkg.GnoRoot()
	if err != nil {
		return nil, err
	}
	return Keep(func(visit func(Arrival) error) error {
		return filepath.WalkDir(filepath.Join(root, "examples"), func(name string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(name) != ".gno" {
				return err
			}
			return visitImports(name, visit)
		})
	})
}

func visitImports(file string, visit func(Arrival) error) error {
	code, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	imports, err := gnopkg.Imports(file, string(code))
	if err != nil {
		return err
	}
	for _, imported := range imports {
		if err := visit(Arrival{Key: imported, Count: 1}); err != nil {
			return err
		}
	}
	return nil
}
