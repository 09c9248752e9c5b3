// Command prepare makes what the checks need and git does not hold. Run it from
// the repository's root, with GNOHOME set to a folder of the project's own.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/gnolang/gno/gnovm/pkg/packages"
	"github.com/gnolang/gno/gnovm/pkg/packages/pkgdownload/examplespkgfetcher"

	"gnosketch/internal/gnopkg"
)

func main() {
	if err := fillGnoCache(); err != nil {
		log.Fatal(err)
	}
}

// fillGnoCache copies the imported packages from the pinned gno's examples, so
// that gno test and gno lint do not ask a public chain for them.
func fillGnoCache() error {
	root, err := gnopkg.GnoRoot()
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
