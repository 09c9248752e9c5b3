package gnopkg

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"gnosketch"
)

// The sources are written in this namespace and version.
const (
	Namespace = "sketch"
	Version   = "v0"
)

const domain = "gno.land"

var (
	projectPath = regexp.MustCompile(`/[pr]/` + Namespace + `/[a-z0-9_/]*`)

	// A link's text and target, unless it lies in a code block or span.
	markdownLink = regexp.MustCompile("(?s)```.*?```|`[^`]*`|" + `!?\[([^\[\]]*)\]\(([^()\s]+)\)`)

	// gnoweb numbers the lines of code that names its language, and splits those numbers on a phone.
	fenceLanguage = regexp.MustCompile("(?m)^```[a-z]+")
)

// Project returns the packages and realms of gnosketch, moved to a namespace.
func Project(namespace string) ([]Package, error) { return ProjectAt(namespace, Version) }

// ProjectAt is Project at any version. A realm's path has no version at v0, and
// ends with any other.
func ProjectAt(namespace, version string) ([]Package, error) {
	packages, err := Read(gnosketch.Sources)
	return move(packages, namespace, version), err
}

// move rewrites every mention of the packages' paths: imports, links and snippets alike.
func move(packages []Package, namespace, version string) []Package {
	pages, versioned := map[string]string{}, map[string]string{} // gnoweb's paths, by folder and by their own
	for _, p := range packages {
		page := strings.TrimPrefix(p.Path, domain)
		pages[p.Dir], versioned[page] = page, page
		if version != Version {
			versioned[page] = strings.TrimSuffix(page, "/"+Version) + "/" + version
		}
	}
	moveMention := func(mention string) string {
		for known := mention; known != "/"; known = path.Dir(known) {
			if page, ok := versioned[known]; ok {
				mention = page + strings.TrimPrefix(mention, known)
				break
			}
		}
		return strings.Replace(mention, Namespace, namespace, 1)
	}

	for i, p := range packages {
		if readme, ok := p.Files["README.md"]; ok {
			sure := maps.Clone(pages)
			if namespace != Namespace { // a user may deploy no more than p needs
				imports, _ := p.Imports() // deploying reports code that does not parse
				maps.DeleteFunc(sure, func(dir, page string) bool { return dir != p.Dir && !slices.Contains(imports, domain+page) })
			}
			p.Files["README.md"] = linkForGnoweb(fenceLanguage.ReplaceAllString(readme, "```"), p.Dir, sure)
		}
		for name, body := range p.Files {
			p.Files[name] = projectPath.ReplaceAllStringFunc(body, moveMention)
		}
		packages[i].Path = projectPath.ReplaceAllStringFunc(p.Path, moveMention)
	}
	return packages
}

// linkForGnoweb points a README's relative links at the pages of their packages.
// A link to what may not be deployed is reduced to its text.
func linkForGnoweb(readme, dir string, pages map[string]string) string {
	return markdownLink.ReplaceAllStringFunc(readme, func(match string) string {
		parts := markdownLink.FindStringSubmatch(match)
		text := parts[1]
		target, _, _ := strings.Cut(parts[2], "#")
		if target == "" || path.IsAbs(target) || strings.Contains(target, ":") {
			return match
		}
		fragment := strings.TrimPrefix(parts[2], target)
		target = strings.TrimSuffix(path.Join(dir, target), "/README.md")
		if page, ok := pages[target]; ok {
			return "[" + text + "](" + page + fragment + ")"
		}
		if page, ok := pages[path.Dir(target)]; ok && IsCode(path.Base(target)) {
			return "[" + text + "](" + page + "/" + path.Base(target) + ")"
		}
		return text
	})
}
