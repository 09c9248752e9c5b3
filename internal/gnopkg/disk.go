package gnopkg

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/gnolang/gno/gnovm/pkg/gnomod"
	atomic "github.com/gnolang/gno/tm2/pkg/os"
)

// Read returns every package in a tree.
func Read(tree fs.FS) ([]Package, error) {
	var packages []Package
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() != ModFile {
			return nil
		}
		dir := path.Dir(name)
		p, err := readPackage(tree, dir)
		if err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		p.Dir = dir
		packages = append(packages, p)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return packages, nil
}

// ReadDir returns the package in a user's folder.
func ReadDir(dir string) (Package, error) {
	p, err := readPackage(os.DirFS(dir), ".")
	if err != nil {
		return Package{}, fmt.Errorf("%s: %w", dir, err)
	}
	p.Dir, err = filepath.Abs(dir)
	if err != nil {
		return Package{}, err
	}
	return p, nil
}

// Example returns one of gno's examples. The error for any other path is fs.ErrNotExist.
func Example(pkgPath string) (Package, error) {
	root, err := GnoRoot()
	if err != nil {
		return Package{}, err
	}
	if !fs.ValidPath(pkgPath) {
		return Package{}, fs.ErrNotExist
	}
	examples := os.DirFS(filepath.Join(root, "examples"))
	return readPackage(examples, pkgPath)
}

func readPackage(tree fs.FS, dir string) (Package, error) {
	files, err := readDeployedFiles(tree, dir)
	if err != nil {
		return Package{}, err
	}
	modText, ok := files[ModFile]
	if !ok {
		return Package{}, fmt.Errorf("%s: %w", ModFile, fs.ErrNotExist)
	}
	mod, err := gnomod.ParseBytes(ModFile, []byte(modText))
	if err != nil {
		return Package{}, err
	}
	return Package{Path: mod.Module, Files: files}, nil
}

func readDeployedFiles(tree fs.FS, dir string) (map[string]string, error) {
	entries, err := fs.ReadDir(tree, dir)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !isDeployed(name) {
			continue
		}
		body, err := fs.ReadFile(tree, path.Join(dir, name))
		if err != nil {
			return nil, err
		}
		files[name] = string(body)
	}
	return files, nil
}

func isDeployed(name string) bool {
	return IsCode(name) || name == ModFile || name == readmeFile || name == licenseFile
}

// Write puts p's files in dir, which it creates. Each appears whole or not at all.
func (p Package) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, body := range p.Files {
		if err := atomic.WriteFileAtomic(filepath.Join(dir, name), []byte(body), 0o644); err != nil {
			return err
		}
	}
	return nil
}
