package gnopkg

import (
	"archive/zip"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/gnolang/gno/gnovm/pkg/gnoenv"
)

// bundle holds gno's standard library and examples, which go:embed cannot take
// from another module. The file is empty: make install and make dist lay the
// output of dev/cmd/bundle over it.
//
//go:embed gno.zip
var bundle string

// GnoRoot returns a folder with the standard library and the examples of the gno
// that this binary was built from. It also sets GNOROOT, because gno would
// otherwise take whichever version the user's shell or current folder names.
var GnoRoot = sync.OnceValues(func() (root string, err error) {
	if bundle != "" {
		root, err = unpack(bundle)
	} else {
		pc := reflect.ValueOf(gnoenv.RootDir).Pointer()
		file, _ := runtime.FuncForPC(pc).FileLine(pc)
		root, err = moduleAbove(file)
	}
	if err != nil {
		return "", err
	}
	return root, os.Setenv("GNOROOT", root)
})

// Example returns one of gno's examples. The error for any other path is fs.ErrNotExist.
func Example(pkgPath string) (Package, error) {
	root, err := GnoRoot()
	if err != nil {
		return Package{}, err
	}
	if !fs.ValidPath(pkgPath) {
		return Package{}, fs.ErrNotExist
	}
	return readPackage(os.DirFS(filepath.Join(root, "examples")), pkgPath)
}

// unpack returns the archive's folder in the user's cache, since a node reads
// the standard library from disk. The folder appears whole or not at all.
func unpack(archive string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("gno's standard library needs a cache folder: %w", err)
	}
	digest := sha256.Sum256([]byte(archive))
	root := filepath.Join(cache, "gnosketch", fmt.Sprintf("gno-%x", digest[:8]))
	if _, err := os.Stat(root); err == nil {
		return root, nil
	}

	files, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(root), 0o755); err != nil {
		return "", fmt.Errorf("gno's standard library needs a cache folder: %w", err)
	}
	partial, err := os.MkdirTemp(filepath.Dir(root), "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := os.CopyFS(partial, files); err != nil {
		return "", err
	}
	if err := os.Rename(partial, root); err != nil && !errors.Is(err, fs.ErrExist) { // another run may have been quicker
		return "", err
	}
	return root, nil
}

// moduleAbove returns gno's folder in the module cache, given the name that the
// compiler recorded for a file of gnoenv.
func moduleAbove(file string) (string, error) {
	root := filepath.Join(filepath.Dir(file), "..", "..", "..")
	if !filepath.IsAbs(root) { // -trimpath leaves the name within the cache
		cache, _ := exec.Command("go", "env", "GOMODCACHE").Output()
		root = filepath.Join(strings.TrimSpace(string(cache)), root)
	}
	if _, err := os.Stat(filepath.Join(root, "gnovm", "stdlibs")); err != nil {
		return "", fmt.Errorf("this gnosketch reads gno's sources from Go's module cache, and %s is gone; "+
			"`make install` and `make dist` build one that carries them", root)
	}
	return root, nil
}
