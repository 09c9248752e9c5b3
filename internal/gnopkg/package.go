// Package gnopkg reads gno packages as they are deployed: without tests, under
// any namespace and version, and in dependency order.
package gnopkg

import (
	"maps"
	"slices"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
	"github.com/gnolang/gno/tm2/pkg/std"
)

// ModFile names a package's path.
const ModFile = "gnomod.toml"

const (
	readmeFile  = "README.md"
	licenseFile = "LICENSE"
)

// Package is a gno package without its tests.
type Package struct {
	Path  string
	Dir   string            // where it was read from; empty for one of gno's examples, or one from a chain
	Files map[string]string // by name
}

// Inline returns a package of one file.
func Inline(pkgPath, code string) Package {
	return Package{Path: pkgPath, Files: map[string]string{
		ModFile:    gnolang.GenGnoModLatest(pkgPath),
		"main.gno": code,
	}}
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
func (p Package) IsRealm() bool {
	return strings.HasPrefix(p.Dir, "r/") && gnolang.IsRealmPath(p.Path)
}

// MemFiles returns p's files as a transaction carries them.
func (p Package) MemFiles() []*std.MemFile {
	var files []*std.MemFile
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		files = append(files, &std.MemFile{Name: name, Body: p.Files[name]})
	}
	return files
}

// Find returns the package at a path.
func Find(among []Package, pkgPath string) (Package, bool) {
	for _, p := range among {
		if p.Path == pkgPath {
			return p, true
		}
	}
	return Package{}, false
}

// NamespaceOf returns the address or name that a package's path lies under, if any.
func NamespaceOf(pkgPath string) string {
	parts := strings.Split(pkgPath, "/")
	if len(parts) < 3 {
		return ""
	}
	return parts[2]
}

// IsCode reports whether a file of this name runs on chain.
func IsCode(name string) bool {
	isHidden := strings.HasPrefix(name, ".")
	isTest := strings.HasSuffix(name, "_test.gno") || strings.HasSuffix(name, "_filetest.gno")
	return strings.HasSuffix(name, ".gno") && !isHidden && !isTest
}
