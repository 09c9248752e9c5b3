package deploy

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
	"github.com/gnolang/gno/gnovm/pkg/packages"

	"gnosketch/internal/gnopkg"
)

// workFile marks the folder under which gno looks for local packages.
const workFile = "gnowork.toml"

// workspace is the packages that gno sees from a folder.
type workspace struct {
	dir      string // that folder, with no symbolic link in its name
	root     string // the folder with gnowork.toml, or else dir
	packages []gnopkg.Package
}

// openWorkspace reads the workspace around dir. It leaves out a package that it
// cannot read, which gno will report if it is used. gno's packages.Load cannot serve:
// it goes by the current folder, needs a gnowork.toml there, and walks dot-folders.
func openWorkspace(dir string) (w workspace, err error) {
	if w.dir, err = realPath(dir); err != nil {
		return w, err
	}
	if w.root, err = packages.FindLoaderRoot(w.dir); err != nil {
		w.root = w.dir
	}
	return w, filepath.WalkDir(w.root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission):
		case err != nil:
			return err
		case entry.IsDir() && !contains(name, w.dir) && (strings.HasPrefix(entry.Name(), ".") || isWorkspace(name)):
			return filepath.SkipDir
		case entry.Name() == gnopkg.ModFile:
			if p, err := gnopkg.ReadDir(filepath.Dir(name)); err == nil {
				w.packages = append(w.packages, p)
			}
		}
		return nil
	})
}

// realPath resolves the symbolic links in a name whose last parts need not exist.
func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(name)
	if parent := filepath.Dir(name); errors.Is(err, fs.ErrNotExist) && parent != name {
		resolved, err = realPath(parent)
		resolved = filepath.Join(resolved, filepath.Base(name))
	}
	return resolved, err
}

// contains reports whether name is dir or lies under it.
func contains(dir, name string) bool {
	relative, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(relative)
}

func isWorkspace(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, workFile))
	return err == nil
}

// imports returns what the packages under w.dir import, in their tests too, other
// than the standard library. A file that does not parse is gno's to report.
func (w workspace) imports() (paths []string) {
	for _, p := range w.packages {
		if !contains(w.dir, p.Dir) {
			continue
		}
		tree := os.DirFS(p.Dir)
		for _, pattern := range []string{"*.gno", "filetests/*.gno"} {
			names, _ := fs.Glob(tree, pattern)
			for _, name := range names {
				code, _ := fs.ReadFile(tree, name)
				imports, _ := gnopkg.Imports(name, string(code))
				paths = append(paths, slices.DeleteFunc(imports, func(path string) bool { return gnolang.IsStdlib(path) || path == p.Path })...)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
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
	if _, err := gnopkg.GnoRoot(); err != nil {
		return "", err
	}

	// Copies lie in third_party, or are gno's, or are there to be imported.
	namespaces, imported := map[string]bool{}, w.imports()
	for _, p := range w.packages {
		relative, _ := filepath.Rel(w.dir, p.Dir)
		namespace := gnopkg.NamespaceOf(p.Path)
		if !filepath.IsLocal(relative) || slices.Contains(strings.Split(filepath.ToSlash(relative), "/"), thirdParty) ||
			namespace == "" || slices.Contains(imported, p.Path) {
			continue
		}
		if _, err := gnopkg.Example(p.Path); err != nil {
			namespaces[namespace] = true
		}
	}
	found := slices.Sorted(maps.Keys(namespaces))
	if len(found) == 0 {
		return "", fmt.Errorf("%s has no valid gnomod.toml of yours to take a namespace from; give -namespace", dir)
	}
	if len(found) > 1 {
		return "", fmt.Errorf("%s uses the namespaces %q; choose one with -namespace", dir, found)
	}
	return found[0], nil
}
