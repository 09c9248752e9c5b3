// Package harness has what the tests in the folders beside it share: nodes, users
// who run the programs, the docs, and the files of earlier releases.
package harness

import (
	"path/filepath"

	"gnosketch/internal/gnopkg"
)

// Root is the repository's folder. A test starts two levels below it.
var Root = must(filepath.Abs("../.."))

// Gno's own libraries must be told where its sources are before any test uses them.
func init() { must(gnopkg.GnoRoot()) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
