package gnopkg

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/gnolang/gno/gnovm/pkg/gnoenv"
)

// GnoRoot returns a folder with the standard library and the examples of the gno
// that this binary was built from. It also sets GNOROOT, because gno would
// otherwise take whichever version the user's shell or current folder names.
var GnoRoot = sync.OnceValues(func() (string, error) {
	root, err := findGnoRoot()
	if err != nil {
		return "", err
	}
	if err := os.Setenv("GNOROOT", root); err != nil {
		return "", err
	}
	return root, nil
})

func findGnoRoot() (string, error) {
	if bundle != "" {
		return unpack(bundle)
	}
	pc := reflect.ValueOf(gnoenv.RootDir).Pointer()
	file, _ := runtime.FuncForPC(pc).FileLine(pc)
	return moduleAbove(file)
}

// moduleAbove returns gno's folder in the module cache, given the name that the
// compiler recorded for a file of gnoenv.
func moduleAbove(file string) (string, error) {
	root := filepath.Join(filepath.Dir(file), "..", "..", "..")
	if !filepath.IsAbs(root) { // -trimpath leaves the name within the cache
		cache, _ := exec.Command("go", "env", "GOMODCACHE").Output()
		root = filepath.Join(strings.TrimSpace(string(cache)), root)
	}
	if _, err := os.Stat(filepath.Join(root, "gnovm", "stdlibs")); err != nil {
		return "", fmt.Errorf("this gnosketch reads gno's sources from Go's module cache, and %s is gone; "+
			"`make install` and `make dist` build one that carries them", root)
	}
	return root, nil
}
