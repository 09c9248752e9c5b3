// Package baseline holds the plain designs that the benchmarks measure against.
package baseline

import (
	"embed"
	"strings"
)

//go:embed */*.gno
var sources embed.FS

// Code returns a design's imports and functions, to be pasted into a realm. That
// is how its author would use it, and it spares the gas of an import.
func Code(name string) string {
	source, err := sources.ReadFile(name + "/" + name + ".gno")
	if err != nil {
		panic(err)
	}
	_, code, _ := strings.Cut(string(source), "\npackage "+name+"\n")
	return code
}
