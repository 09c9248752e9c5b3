// Command generate rewrites the Go that is made from gno sources. Run it with
// `make generate`.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"gnosketch/dev/generate"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	repository := os.DirFS(".")
	files, err := generate.Files(repository)
	if err != nil {
		return err
	}
	stale, err := generate.Stale(repository, files)
	for _, name := range stale {
		if files[name] == nil {
			err = errors.Join(err, os.Remove(name))
		} else {
			err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, files[name], 0o644))
		}
	}
	return err
}
