// Command prepare makes what the checks need and git does not hold. Run it from
// the repository's root, with GNOHOME set to a folder of the project's own.
package main

import (
	"errors"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/packages"
	"github.com/gnolang/gno/gnovm/pkg/packages/pkgdownload/examplespkgfetcher"

	"gnosketch/internal/source"
)

const nativeDir = "internal/native"

func main() {
	if err := errors.Join(fillGnoCache(), writeNative()); err != nil {
		log.Fatal(err)
	}
}

// fillGnoCache copies the imported packages from the pinned gno's examples, so
// that gno test and gno lint do not ask a public chain for them.
func fillGnoCache() error {
	root, err := source.GnoRoot()
	if err != nil {
		return err
	}
	home := os.Getenv("GNOHOME")
	if err := os.MkdirAll(home, 0o755); err != nil {
		return err
	}
	// A workspace of its own keeps the cache out of ./...
	if err := os.WriteFile(filepath.Join(home, "gnowork.toml"), nil, 0o644); err != nil {
		return err
	}
	fetcher := examplespkgfetcher.New(filepath.Join(root, "examples"))
	_, err = packages.Load(packages.LoadConfig{Fetcher: fetcher, Deps: true, Test: true}, "./...")
	return err
}

// writeNative copies the pure packages to nativeDir as Go. Only their import
// paths change.
func writeNative() error {
	pure, err := source.Read(os.DirFS("p"))
	if err != nil {
		return err
	}
	baselines, err := source.Read(os.DirFS("tests/baseline"))
	if err != nil {
		return err
	}
	for _, p := range baselines {
		p.Dir = path.Join("baseline", p.Dir)
		pure = append(pure, p)
	}

	var moves []string
	for i, p := range pure {
		pure[i].Dir = path.Join(nativeDir, strings.TrimPrefix(p.Dir, "internal/"))
		moves = append(moves, `"`+p.Path+`"`, `"gnosketch/`+pure[i].Dir+`"`)
	}
	move := strings.NewReplacer(moves...)
	if err := os.RemoveAll(nativeDir); err != nil {
		return err
	}
	for _, p := range pure {
		native := source.Package{Files: map[string]string{}}
		for name, code := range p.Files {
			if source.IsCode(name) {
				native.Files[strings.TrimSuffix(name, ".gno")+".go"] = move.Replace(code)
			}
		}
		if err := native.Write(p.Dir); err != nil {
			return err
		}
	}
	return nil
}
