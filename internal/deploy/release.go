package deploy

import (
	"fmt"
	"strings"

	"gnosketch/internal/gnopkg"
)

// Release is gnosketch's packages and realms, at the paths that a user gives them.
type Release []gnopkg.Package

// NewRelease checks a namespace and a version, and moves the project there.
func NewRelease(namespace, version string) (Release, error) {
	if err := checkNamespace(namespace); err != nil {
		return nil, err
	}
	if err := checkVersion(version); err != nil {
		return nil, err
	}
	return gnopkg.ProjectAt(namespace, version)
}

// Names returns the names of the packages of one kind, such as Package.IsLibrary.
func (r Release) Names(kind func(gnopkg.Package) bool) []string {
	var names []string
	for _, p := range r {
		if kind(p) {
			names = append(names, p.Name())
		}
	}
	return names
}

// Select returns the named libraries and realms and what they import of the
// release, each after its imports.
func (r Release) Select(names ...string) ([]gnopkg.Package, error) {
	var wanted []gnopkg.Package
	for _, name := range names {
		p, ok := r.named(name)
		if !ok {
			return nil, r.Unknown(name)
		}
		wanted = append(wanted, p)
	}
	return r.withImports(wanted...)
}

// Unknown returns the error for a name that is no library's.
func (r Release) Unknown(name string) error {
	libraries := r.Names(gnopkg.Package.IsLibrary)
	return fmt.Errorf("there is no package %q; choose from %s", name, strings.Join(libraries, ", "))
}

// named returns the library or realm of that name.
func (r Release) named(name string) (gnopkg.Package, bool) {
	for _, p := range r {
		if p.Name() == name && (p.IsLibrary() || p.IsRealm()) {
			return p, true
		}
	}
	return gnopkg.Package{}, false
}

// withImports returns wanted and what they import of the release, each after its imports.
func (r Release) withImports(wanted ...gnopkg.Package) ([]gnopkg.Package, error) {
	return gnopkg.Order(wanted, func(pkgPath string) (gnopkg.Package, error) {
		p, _ := gnopkg.Find(r, pkgPath)
		return p, nil
	})
}
