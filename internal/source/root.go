package source

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"sync"

	"github.com/gnolang/gno/gnovm/pkg/gnoenv"
)

// GnoRoot returns the folder of the gno module that this binary was built from,
// which holds the standard library and the examples. It also sets GNOROOT,
// because gno would otherwise take whichever version the user's shell or
// current folder names.
var GnoRoot = sync.OnceValues(func() (string, error) {
	pc := reflect.ValueOf(gnoenv.RootDir).Pointer()
	file, _ := runtime.FuncForPC(pc).FileLine(pc)
	root := filepath.Join(filepath.Dir(file), "..", "..", "..")
	if _, err := os.Stat(filepath.Join(root, "gnovm", "stdlibs")); err != nil {
		return "", fmt.Errorf("gno's sources are not in Go's module cache; install gnosketch again, without -trimpath: %w", err)
	}
	return root, os.Setenv("GNOROOT", root)
})
