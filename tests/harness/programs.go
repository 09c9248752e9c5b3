package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// programs returns a folder with gnosketch, gno and gnokey. Every folder of tests
// uses the same one, so Go links the tool again only when its sources have changed.
var programs = sync.OnceValue(func() string {
	bin := filepath.Join(Root, ".cache", "bin")
	must(0, os.MkdirAll(bin, 0o755))
	unlock := must(lockedfile.MutexAt(bin + ".lock").Lock())
	defer unlock()

	GoCommand("build", "-buildvcs=false", "-o", bin, "gnosketch/cmd/gnosketch")
	for _, tool := range []string{"gno", "gnokey"} { // Go's cache has them linked already
		link := filepath.Join(bin, tool)
		must(0, os.Symlink(GoCommand("tool", "-n", tool), link+".new"))
		must(0, os.Rename(link+".new", link)) // another folder's test may be using the old link
	}
	return bin
})

// GoCommand runs go, and returns what it prints.
func GoCommand(args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Stderr = os.Stderr
	return strings.TrimSpace(string(must(cmd.Output())))
}
