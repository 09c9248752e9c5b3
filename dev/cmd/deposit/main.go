// Command deposit rewrites the planner's measurements, which is one part of
// `make bench`. Run it from the repository's folder, and then `make generate`.
package main

import (
	"errors"
	"log"
	"os"

	"gnosketch/dev/bench"
	"gnosketch/dev/lab"
)

func main() {
	node := bench.Bench{Lab: lab.New()}
	if err := errors.Join(os.WriteFile(bench.DepositFile, node.DepositConstants(), 0o644), node.Stop()); err != nil {
		log.Fatal(err)
	}
}
