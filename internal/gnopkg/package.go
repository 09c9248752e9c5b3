// Package gnopkg reads gno packages as they are deployed: without tests, under
// any namespace and version, and in dependency order.
package gnopkg

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
	"github.com/gnolang/gno/gnovm/pkg/gnomod"
	atomic "github.com/gnolang/gno/tm2/pkg/os"
	"github.com/gnolang/gno/tm2/pkg/std"
)

// ModFile names a package's path.
const ModFile = "gnomod.toml"

// Package is a gno package without its tests.
type Package struct {
	Path  string
	Dir   string            // where it was read from; empty for one of gno's examples, or one from a chain
	Files map[string]string // by name
}

// Name is what users call a package: its folder under p/ or r/.
func (p Package) Name() string {
	_, name, _ := strings.Cut(p.Dir, "/")
	return name
}

// IsLibrary reports whether p is one of the packages that realms import.
func (p Package) IsLibrary() bool {
	return strings.HasPrefix(p.Dir, "p/") && !strings.HasPrefix(p.Dir, "p/internal/")
}

// IsRealm reports whether p is the demo or an example, and not a helper of one.
func (p Package) IsRealm() bool { return strings.HasPrefix(p.Dir, "r/") && gnolang.IsRealmPath(p.Path) }

// NamespaceOf returns the address or name that a package's path lies under, if any.
func NamespaceOf(pkgPath string) string {
	if parts := strings.Split(pkgPath, "/"); len(parts) > 2 {
		return parts[2]
	}
	return ""
}

// Inline returns a package of one file.
func Inline(pkgPath, code string) Package {
	return Package{Path: pkgPath, Files: map[string]string{
		ModFile:    gnolang.GenGnoModLatest(pkgPath),
		"main.gno": code,
	}}
}

// Read returns every package in a tree.
func Read(tree fs.FS) (packages []Package, err error) {
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != ModFile {
			return err
		}
		p, err := readPackage(tree, path.Dir(name))
		if err != nil {
			return fmt.Errorf("%s: %w", path.Dir(name), err)
		}
		p.Dir = path.Dir(name)
		packages = append(packages, p)
		return nil
	})
	return packages, err
}

// ReadDir returns the package in a user's folder.
func ReadDir(dir string) (Package, error) {
	p, err := readPackage(os.DirFS(dir), ".")
	if err != nil {
		return p, fmt.Errorf("%s: %w", dir, err)
	}
	p.Dir, err = filepath.Abs(dir)
	return p, err
}

func readPackage(tree fs.FS, dir string) (Package, error) {
	entries, err := fs.ReadDir(tree, dir)
	if err != nil {
		return Package{}, err
	}
	files := map[string]string{}
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && (IsCode(name) || slices.Contains([]string{ModFile, "README.md", "LICENSE"}, name)) {
			body, err := fs.ReadFile(tree, path.Join(dir, name))
			if err != nil {
				return Package{}, err
			}
			files[name] = string(body)
		}
	}
	if _, ok := files[ModFile]; !ok {
		return Package{}, fmt.Errorf("%s: %w", ModFile, fs.ErrNotExist)
	}
	mod, err := gnomod.ParseBytes(ModFile, []byte(files[ModFile]))
	if err != nil {
		return Package{}, err
	}
	return Package{Path: mod.Module, Files: files}, nil
}

// IsCode reports whether a file of this name runs on chain.
func IsCode(name string) bool {
	return strings.HasSuffix(name, ".gno") && !strings.HasPrefix(name, ".") &&
		!strings.HasSuffix(name, "_test.gno") && !strings.HasSuffix(name, "_filetest.gno")
}

// MemFiles returns p's files as a transaction carries them.
func (p Package) MemFiles() (files []*std.MemFile) {
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		files = append(files, &std.MemFile{Name: name, Body: p.Files[name]})
	}
	return files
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
