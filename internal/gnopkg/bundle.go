package gnopkg

import (
	"archive/zip"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// bundle holds gno's standard library and examples, which go:embed cannot take
// from another module. The file is empty: make install and make dist lay the
// output of dev/cmd/bundle over it.
//
//go:embed gno.zip
var bundle string

// unpack returns the archive's folder in the user's cache, since a node reads
// the standard library from disk.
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
	if err := extract(archive, root); err != nil {
		return "", err
	}
	return root, nil
}

// extract creates root with the archive's files. The folder appears whole or not at all.
func extract(archive, root string) error {
	files, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	parent := filepath.Dir(root)
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return fmt.Errorf("gno's standard library needs a cache folder: %w", err)
	}
	partial, err := os.MkdirTemp(parent, "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(partial)
	if err := os.CopyFS(partial, files); err != nil {
		return err
	}
	err = os.Rename(partial, root)
	if errors.Is(err, fs.ErrExist) { // another run was quicker
		return nil
	}
	return err
}
