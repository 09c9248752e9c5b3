package deploy

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/gnomod"

	"gnosketch/internal/source"
)

// VendorFolder is where the copies go in a workspace. It is not "vendor", which
// Go would claim in a project that has Go code too, nor the name of a clone.
const VendorFolder = "third_party/gnosketch"

// Vendor copies packages into the workspace at dir, which it creates if need
// be. It adds to an earlier copy, and refuses before writing anything if a file
// of that differs.
func Vendor(dir string, packages []source.Package) error {
	for _, p := range packages {
		for name, body := range p.Files {
			file := filepath.Join(dir, VendorFolder, p.Name(), name)
			old, err := os.ReadFile(file)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			// Git on Windows may have changed the line ends.
			if err == nil && string(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n"))) != body {
				return fmt.Errorf("%s was edited, or is from another version or namespace; remove %s to copy afresh",
					file, filepath.Join(dir, VendorFolder))
			}
		}
	}
	for _, p := range packages {
		if err := p.Write(filepath.Join(dir, VendorFolder, p.Name())); err != nil {
			return err
		}
	}
	return ensureWorkspace(dir)
}

// ensureWorkspace makes dir a workspace unless it lies in one: gno looks for
// local packages only there.
func ensureWorkspace(dir string) error {
	at, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	for last := ""; at != last; at, last = filepath.Dir(at), at {
		if isWorkspace(at) {
			return nil
		}
	}
	return os.WriteFile(filepath.Join(dir, "gnowork.toml"), nil, 0o644)
}

func isWorkspace(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "gnowork.toml"))
	return err == nil
}

// WorkspaceNamespace returns the one namespace that the user's own packages
// under dir use.
func WorkspaceNamespace(dir string) (string, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return "", err
	}
	namespaces := map[string]bool{}
	err = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != dir &&
			(strings.HasPrefix(entry.Name(), ".") || name == filepath.Join(dir, VendorFolder) || isWorkspace(name)):
			return filepath.SkipDir
		case entry.Name() != "gnomod.toml":
			return nil
		}
		mod, err := gnomod.ParseFilepath(name)
		if err != nil {
			return err
		}
		if parts := strings.Split(mod.Module, "/"); len(parts) > 2 {
			namespaces[parts[2]] = true
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	found := slices.Sorted(maps.Keys(namespaces))
	if len(found) == 0 {
		return "", fmt.Errorf("%s has no gnomod.toml of yours to take a namespace from; give -namespace", dir)
	}
	if len(found) > 1 {
		return "", fmt.Errorf("%s uses the namespaces %q; choose one with -namespace", dir, found)
	}
	return found[0], nil
}
