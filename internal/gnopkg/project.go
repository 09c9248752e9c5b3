package gnopkg

import "gnosketch"

// The sources are written in this namespace and version.
const (
	Namespace = "sketch"
	Version   = "v0"
)

// Project returns the packages and realms of gnosketch, moved to a namespace.
func Project(namespace string) ([]Package, error) {
	return ProjectAt(namespace, Version)
}

// ProjectAt is Project at any version. A realm's path has no version at v0, and
// ends with any other.
func ProjectAt(namespace, version string) ([]Package, error) {
	packages, err := Read(gnosketch.Sources)
	if err != nil {
		return nil, err
	}
	return move(packages, namespace, version), nil
}
