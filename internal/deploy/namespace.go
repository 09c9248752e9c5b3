package deploy

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gnolang/gno/tm2/pkg/crypto"

	"gnosketch/internal/gnopkg"
)

var namespacePattern = regexp.MustCompile(`^[a-z][a-z0-9]*([_-][a-z0-9]+)*$`)

func checkNamespace(namespace string) error {
	if !namespacePattern.MatchString(namespace) {
		return fmt.Errorf("%q is not a namespace; give an address (g1…) or a registered name", namespace)
	}
	looksLikeAddress := strings.HasPrefix(namespace, "g1") && len(namespace) > 30
	if !looksLikeAddress {
		return nil
	}
	if _, err := crypto.AddressFromBech32(namespace); err != nil {
		return fmt.Errorf("%s is a mistyped address: its checksum or length is wrong", namespace)
	}
	return nil
}

// CheckOwner refuses a namespace that is another account's address. Who owns a name is the chain's to say.
func CheckOwner(namespace string, own crypto.Address) error {
	address, err := crypto.AddressFromBech32(namespace)
	if err != nil { // it is a name
		return nil
	}
	if address != own {
		return fmt.Errorf("the namespace %s is another account's address; this key's is %s", namespace, own)
	}
	return nil
}

// WorkspaceNamespace returns the one namespace that the user's own packages
// under dir use.
func WorkspaceNamespace(dir string) (string, error) {
	if _, err := os.Stat(dir); err != nil {
		return "", err
	}
	w, err := openWorkspace(dir)
	if err != nil {
		return "", err
	}
	if _, err := gnopkg.GnoRoot(); err != nil { // without it, gno's examples would pass for the user's
		return "", err
	}

	namespaces := w.ownNamespaces()
	if len(namespaces) == 0 {
		return "", fmt.Errorf("%s has no valid gnomod.toml of yours to take a namespace from; give -namespace", dir)
	}
	if len(namespaces) > 1 {
		return "", fmt.Errorf("%s uses the namespaces %q; choose one with -namespace", dir, namespaces)
	}
	return namespaces[0], nil
}

// ownNamespaces returns the namespaces of the packages under w.dir that are not copies.
func (w workspace) ownNamespaces() []string {
	imported := w.imports()
	var namespaces []string
	for _, p := range w.packagesUnderDir() {
		// Copies lie in third_party, or are there to be imported, or are gno's.
		if w.inThirdParty(p) || slices.Contains(imported, p.Path) || isExample(p.Path) {
			continue
		}
		namespace := gnopkg.NamespaceOf(p.Path)
		if namespace != "" {
			namespaces = append(namespaces, namespace)
		}
	}
	slices.Sort(namespaces)
	return slices.Compact(namespaces)
}

func (w workspace) inThirdParty(p gnopkg.Package) bool {
	folders := strings.Split(filepath.ToSlash(w.relative(p.Dir)), "/")
	return slices.Contains(folders, thirdParty)
}

func isExample(pkgPath string) bool {
	_, err := gnopkg.Example(pkgPath)
	return err == nil
}
