// Package source reads gno packages as they are deployed: without tests, under
// any namespace, and in dependency order.
package source

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
	"github.com/gnolang/gno/gnovm/pkg/gnomod"
	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch"
)

// Namespace is the one that the sources are written in.
const Namespace = "sketch"

// Package is a gno package without its tests.
type Package struct {
	Path  string
	Dir   string            // where it was read from; empty for one of gno's examples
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

// IsRealm reports whether p is the demo or an example.
func (p Package) IsRealm() bool { return strings.HasPrefix(p.Dir, "r/") }

// Inline returns a package of one file.
func Inline(pkgPath, code string) Package {
	return Package{Path: pkgPath, Files: map[string]string{
		"gnomod.toml": gnolang.GenGnoModLatest(pkgPath),
		"main.gno":    code,
	}}
}

// Project returns the packages and realms of gnosketch, moved to a namespace.
func Project(namespace string) ([]Package, error) {
	packages, err := Read(gnosketch.Sources)
	// Links and import lines in pages and READMEs move with the imports.
	move := strings.NewReplacer("/p/"+Namespace+"/", "/p/"+namespace+"/", "/r/"+Namespace+"/", "/r/"+namespace+"/")
	for i, p := range packages {
		packages[i].Path = move.Replace(p.Path)
		for name, body := range p.Files {
			p.Files[name] = move.Replace(body)
		}
	}
	return packages, err
}

// Read returns every package in a tree.
func Read(tree fs.FS) (packages []Package, err error) {
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != "gnomod.toml" {
			return err
		}
		p, err := readPackage(tree, path.Dir(name))
		p.Dir = path.Dir(name)
		packages = append(packages, p)
		return err
	})
	return packages, err
}

func readPackage(tree fs.FS, dir string) (Package, error) {
	entries, err := fs.ReadDir(tree, dir)
	if err != nil {
		return Package{}, err
	}
	files := map[string]string{}
	for _, entry := range entries {
		if name := entry.Name(); IsCode(name) || name == "gnomod.toml" || name == "README.md" {
			body, err := fs.ReadFile(tree, path.Join(dir, name))
			if err != nil {
				return Package{}, err
			}
			files[name] = string(body)
		}
	}
	mod, err := gnomod.ParseBytes("gnomod.toml", []byte(files["gnomod.toml"]))
	if err != nil {
		return Package{}, fmt.Errorf("%s: %w", dir, err)
	}
	return Package{Path: mod.Module, Files: files}, nil
}

// IsCode reports whether a file of this name runs on chain.
func IsCode(name string) bool {
	return strings.HasSuffix(name, ".gno") && !strings.HasSuffix(name, "_test.gno") && !strings.HasSuffix(name, "_filetest.gno")
}

// Imports returns the paths that a gno file imports.
func Imports(name, code string) ([]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, code, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(file.Imports))
	for i, spec := range file.Imports {
		paths[i], _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
	}
	return paths, nil
}

// WithImports returns wanted and all that they import, each after its imports.
// An import that is not among known comes from gno's examples.
func WithImports(known []Package, wanted ...Package) ([]Package, error) {
	root, err := GnoRoot()
	if err != nil {
		return nil, err
	}
	examples := os.DirFS(filepath.Join(root, "examples"))
	known = slices.Concat(wanted, known)

	var ordered []Package
	seen := map[string]bool{}
	var visit func(pkgPath string) error
	visit = func(pkgPath string) (err error) {
		if seen[pkgPath] || gnolang.IsStdlib(pkgPath) {
			return nil
		}
		seen[pkgPath] = true
		var p Package
		if i := slices.IndexFunc(known, func(p Package) bool { return p.Path == pkgPath }); i >= 0 {
			p = known[i]
		} else if p, err = readPackage(examples, pkgPath); err != nil {
			return err
		}
		for _, name := range p.codeFiles() {
			imports, err := Imports(name, p.Files[name])
			if err != nil {
				return err
			}
			for _, imported := range imports {
				if err := visit(imported); err != nil {
					return err
				}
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

func (p Package) codeFiles() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.Files)), func(name string) bool { return !IsCode(name) })
}

// MemFiles returns p's files as a transaction carries them.
func (p Package) MemFiles() (files []*std.MemFile) {
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		files = append(files, &std.MemFile{Name: name, Body: p.Files[name]})
	}
	return files
}

// Write puts p's files in dir, which it creates.
func (p Package) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, body := range p.Files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(body), 0o644); err != nil {
			return err
		}
	}
	return nil
}
