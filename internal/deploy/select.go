// Package deploy moves the packages to a user's namespace: onto a chain, or
// into a workspace.
package deploy

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gnolang/gno/tm2/pkg/crypto"

	"gnosketch/internal/gnopkg"
)

var (
	namespacePattern = regexp.MustCompile(`^[a-z][a-z0-9]*([_-][a-z0-9]+)*$`)
	versionPattern   = regexp.MustCompile(`^v(0|[1-9][0-9]{0,3})$`)
)

// Release is gnosketch's packages and realms, at the paths that a user gives them.
type Release []gnopkg.Package

// NewRelease checks a namespace and a version, and moves the project there.
func NewRelease(namespace, version string) (Release, error) {
	if !namespacePattern.MatchString(namespace) {
		return nil, fmt.Errorf("%q is not a namespace; give an address (g1…) or a registered name", namespace)
	}
	if _, err := crypto.AddressFromBech32(namespace); err != nil && strings.HasPrefix(namespace, "g1") && len(namespace) > 30 {
		return nil, fmt.Errorf("%s is a mistyped address: its checksum or length is wrong", namespace)
	}
	if !versionPattern.MatchString(version) {
		return nil, fmt.Errorf("%q is not a version; give v0, v1, v2 and so on", version)
	}
	return gnopkg.ProjectAt(namespace, version)
}

// Names returns the names of the packages of one kind, such as Package.IsLibrary.
func (r Release) Names(kind func(gnopkg.Package) bool) (names []string) {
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
		i := slices.IndexFunc(r, func(p gnopkg.Package) bool { return p.Name() == name && (p.IsLibrary() || p.IsRealm()) })
		if i < 0 {
			return nil, r.Unknown(name)
		}
		wanted = append(wanted, r[i])
	}
	return within(r, wanted...)
}

// Unknown returns the error for a name that is no library's.
func (r Release) Unknown(name string) error {
	return fmt.Errorf("there is no package %q; choose from %s", name, strings.Join(r.Names(gnopkg.Package.IsLibrary), ", "))
}

// within returns wanted and what they import among known, each after its imports.
func within(known []gnopkg.Package, wanted ...gnopkg.Package) ([]gnopkg.Package, error) {
	return gnopkg.Order(wanted, func(pkgPath string) (gnopkg.Package, error) {
		p, _ := gnopkg.Find(known, pkgPath)
		return p, nil
	})
}

// versionOf returns the version that a path ends with, or v0.
func versionOf(pkgPath string) string {
	if last := pkgPath[strings.LastIndex(pkgPath, "/")+1:]; versionPattern.MatchString(last) {
		return last
	}
	return gnopkg.Version
}

// nextVersion is the flag that would take a release past a clash at pkgPath.
func nextVersion(pkgPath string) string {
	number, _ := strconv.Atoi(versionOf(pkgPath)[1:])
	return fmt.Sprintf("-version v%d", number+1)
}
