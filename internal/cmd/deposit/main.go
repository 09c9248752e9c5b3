// Command deposit rewrites the planner's measurements, which is one part of
// `make bench`. Run it from the repository's folder, and then `make generate`.
package main

import (
	"errors"
	"log"
	"os"

	"gnosketch/internal/bench"
)

func main() {
	lab := bench.NewLab(".")
	if err := errors.Join(os.WriteFile(bench.DepositFile, lab.DepositConstants(), 0o644), lab.Stop()); err != nil {
		log.Fatal(err)
	}
}
