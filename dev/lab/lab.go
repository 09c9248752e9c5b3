// Package lab gives the tests and the benchmarks a node that can deploy the project.
package lab

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// Lab is a node. Its methods panic on any failure, since one spoils every result after it.
type Lab struct {
	*chain.Node
	Known []gnopkg.Package // what Deploy takes imports from
}

// New starts a node.
func New() *Lab {
	return &Lab{must(chain.Start(context.Background(), chain.Options{})), must(gnopkg.Project(gnopkg.Namespace))}
}

// Package returns the project's package of that name.
func (l *Lab) Package(name string) gnopkg.Package {
	return l.Known[slices.IndexFunc(l.Known, func(p gnopkg.Package) bool { return p.Name() == name })]
}

// Deploy deploys p after its imports, and returns the receipts by path.
func (l *Lab) Deploy(p gnopkg.Package) map[string]chain.Receipt {
	return must(l.Install(context.Background(), l.Known, p))
}

// MustCall calls a realm's function.
func (l *Lab) MustCall(realm, function string, args ...string) chain.Receipt {
	return must(l.Call(context.Background(), realm, function, args...))
}

// Addresses returns keys of 40 bytes, the same for the same seed.
func Addresses(seed uint64, count int) []string {
	random, keys := rand.New(rand.NewPCG(seed, 0)), make([]string, count)
	for i := range keys {
		keys[i] = fmt.Sprintf("g1%016x%016x%06x", random.Uint64(), random.Uint64(), random.Uint64()>>40)
	}
	return keys
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
