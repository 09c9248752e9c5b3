package gnopkg

import (
	"path"
	"regexp"
	"strings"
)

const domain = "gno.land"

// projectPath matches a mention such as /p/sketch/bloom/v0.
var projectPath = regexp.MustCompile(`/[pr]/` + Namespace + `/[a-z0-9_/]*`)

// page returns p's path in gnoweb.
func (p Package) page() string {
	return strings.TrimPrefix(p.Path, domain)
}

// move rewrites every mention of the packages' paths: imports, links and snippets alike.
func move(packages []Package, namespace, version string) []Package {
	for _, p := range packages {
		if readme, ok := p.Files[readmeFile]; ok {
			pages := linkablePages(p, packages, namespace)
			p.Files[readmeFile] = readmeForGnoweb(readme, p.Dir, pages)
		}
	}

	to := newDestination(packages, namespace, version)
	for i, p := range packages {
		packages[i].Path = to.rewrite(p.Path)
		for name, body := range p.Files {
			p.Files[name] = to.rewrite(body)
		}
	}
	return packages
}

// destination is where packages are moved to.
type destination struct {
	namespace string
	versioned map[string]string // each package's page at the new version, by its page in the sources
}

func newDestination(packages []Package, namespace, version string) destination {
	versioned := map[string]string{}
	for _, p := range packages {
		versioned[p.page()] = atVersion(p.page(), version)
	}
	return destination{namespace: namespace, versioned: versioned}
}

func atVersion(page, version string) string {
	if version == Version {
		return page
	}
	return strings.TrimSuffix(page, "/"+Version) + "/" + version
}

func (d destination) rewrite(text string) string {
	return projectPath.ReplaceAllStringFunc(text, func(mention string) string {
		versioned := d.withVersion(mention)
		return strings.Replace(versioned, Namespace, d.namespace, 1)
	})
}

// withVersion gives the new version to the longest package's path that mention starts with.
func (d destination) withVersion(mention string) string {
	for prefix := mention; prefix != "/"; prefix = path.Dir(prefix) {
		if page, ok := d.versioned[prefix]; ok {
			return page + strings.TrimPrefix(mention, prefix)
		}
	}
	return mention
}
