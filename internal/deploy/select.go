// Package deploy moves the packages to a user's namespace: onto a chain, or
// into a workspace.
package deploy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gnolang/gno/tm2/pkg/crypto"

	"gnosketch/internal/source"
)

var namespacePattern = regexp.MustCompile(`^[a-z][a-z0-9]*([_-][a-z0-9]+)*$`)

// Select returns the named libraries under a namespace, each after what it
// imports. No names means all of them. With demo, the demo realm comes too, and
// the examples that it links to.
func Select(namespace string, names []string, demo bool) ([]source.Package, error) {
	if !namespacePattern.MatchString(namespace) {
		return nil, fmt.Errorf("%q is not a namespace; give an address (g1…) or a registered name", namespace)
	}
	if _, err := crypto.AddressFromBech32(namespace); err != nil && strings.HasPrefix(namespace, "g1") && len(namespace) > 30 {
		return nil, fmt.Errorf("%s is a mistyped address: its checksum or length is wrong", namespace)
	}
	project, err := source.Project(namespace)
	if err != nil {
		return nil, err
	}
	var wanted []source.Package
	var libraries []string
	for _, p := range project {
		if p.IsLibrary() {
			libraries = append(libraries, p.Name())
		}
		if p.IsLibrary() && (len(names) == 0 || slices.Contains(names, p.Name())) || p.IsRealm() && demo {
			wanted = append(wanted, p)
		}
	}
	for _, name := range names {
		if !slices.Contains(libraries, name) {
			return nil, fmt.Errorf("there is no package %q; choose from %s", name, strings.Join(libraries, ", "))
		}
	}
	return source.WithImports(project, wanted...)
}
