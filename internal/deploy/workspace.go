package deploy

import (
	"errors"
	"io/fs"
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

// openWorkspace reads the workspace around dir. gno's packages.Load cannot serve:
// it goes by the current folder, needs a gnowork.toml there, and walks dot-folders.
func openWorkspace(dir string) (workspace, error) {
	dir, err := realPath(dir)
	if err != nil {
		return workspace{}, err
	}
	root, err := packages.FindLoaderRoot(dir)
	if err != nil {
		root = dir
	}
	w := workspace{dir: dir, root: root}
	if err := filepath.WalkDir(root, w.visit); err != nil {
		return workspace{}, err
	}
	return w, nil
}

// visit adds the package that a gnomod.toml stands for. It leaves out one that it
// cannot read, which gno will report if it is used.
func (w *workspace) visit(name string, entry fs.DirEntry, err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	if err != nil {
		return err
	}
	if entry.IsDir() && w.excludes(name) {
		return filepath.SkipDir
	}
	if entry.Name() != gnopkg.ModFile {
		return nil
	}
	p, err := gnopkg.ReadDir(filepath.Dir(name))
	if err == nil {
		w.packages = append(w.packages, p)
	}
	return nil
}

// excludes reports whether a folder is hidden or is another workspace, and w.dir lies outside it.
func (w workspace) excludes(folder string) bool {
	if contains(folder, w.dir) {
		return false
	}
	isHidden := strings.HasPrefix(filepath.Base(folder), ".")
	return isHidden || isWorkspace(folder)
}

// relative returns a folder's name as seen from w.dir.
func (w workspace) relative(folder string) string {
	relative, _ := filepath.Rel(w.dir, folder) // both are absolute
	return relative
}

func (w workspace) has(pkgPath string) bool {
	_, ok := gnopkg.Find(w.packages, pkgPath)
	return ok
}

func (w workspace) packagesUnderDir() []gnopkg.Package {
	var under []gnopkg.Package
	for _, p := range w.packages {
		if contains(w.dir, p.Dir) {
			under = append(under, p)
		}
	}
	return under
}

// imports returns what the packages under w.dir import, in their tests too, other
// than the standard library.
func (w workspace) imports() []string {
	var paths []string
	for _, p := range w.packagesUnderDir() {
		for _, imported := range importsInFolder(p.Dir) {
			if !gnolang.IsStdlib(imported) && imported != p.Path {
				paths = append(paths, imported)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// importsInFolder returns what a package's code and tests import. A file that
// cannot be read or parsed is gno's to report.
func importsInFolder(dir string) []string {
	tree := os.DirFS(dir)
	sources, _ := fs.Glob(tree, "*.gno")
	filetests, _ := fs.Glob(tree, "filetests/*.gno")
	var paths []string
	for _, name := range slices.Concat(sources, filetests) {
		code, _ := fs.ReadFile(tree, name)
		imports, _ := gnopkg.Imports(name, string(code))
		paths = append(paths, imports...)
	}
	return paths
}

func isWorkspace(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, workFile))
	return err == nil
}

// realPath resolves the symbolic links in a name whose last parts need not exist.
func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	parent := filepath.Dir(name)
	resolved, err := filepath.EvalSymlinks(name)
	if !errors.Is(err, fs.ErrNotExist) || parent == name {
		return resolved, err
	}
	parent, err = realPath(parent)
	if err != nil {
		return "", err
	}
	return filepath.Join(parent, filepath.Base(name)), nil
}

// contains reports whether name is dir or lies under it.
func contains(dir, name string) bool {
	relative, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(relative)
}
