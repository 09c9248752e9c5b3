package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/gnopkg"
)

// runMake runs a target with Go and the system's programs on the path, and none
// that the developer has installed.
func runMake(t *testing.T, arguments ...string) string {
	cmd := exec.CommandContext(t.Context(), "make", append([]string{"-C", "..", "BUILD=" + t.TempDir()}, arguments...)...)
	cmd.Env = append(os.Environ(), "PATH="+filepath.Join(goCommand("env", "GOROOT"), "bin")+":/usr/bin:/bin")
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(output)
}

func TestInstallKeepsTheUsersGnokey(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run("mkdir bin && echo 'echo mine' >bin/gnokey && chmod +x bin/gnokey")
	assert.Regexp(t, `Kept your \S+/gnokey`, runMake(t, "install", "GOBIN="+filepath.Join(u.dir, "bin")))
	assert.Equal(t, "echo mine\n", u.run("cat bin/gnokey"))
	assert.Contains(t, u.run("bin/gno version && bin/gnosketch version"), "gnosketch 0.")
}

// The real archive is built with -trimpath, which would compile all of gno again.
func TestTheArchiveNeedsNoGo(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	runMake(t, "dist", "DIST="+u.dir, "DISTFLAGS=")
	u.write("keys.txt", "tea\njam\ntea\n")
	u.run("tar -xzf gnosketch-*.tar.gz && rm gnosketch-*/LICENSE-gno.md") // its links are gno's
	checkLinks(t, must(filepath.Glob(filepath.Join(u.dir, "gnosketch-*", "docs")))[0]+"/..")
	u.run("mv gnosketch-*/gnosketch . && rm -r gnosketch-*")
	assert.Regexp(t, `2 +2 +0  tea`, u.run("PATH= ./gnosketch replay keys.txt"))

	// It reads the sources that it carries, and not the module cache.
	require.NoError(t, gnopkg.Inline("gno.land/r/alice/app", "package app\nimport _ \"gno.land/p/nt/avl/v0\"").Write(filepath.Join(u.dir, "app")))
	u.run(`echo carried >"$(find "$HOME" -path '*/p/nt/avl/v0/README.md')"; PATH= ./gnosketch vendor . bloom`)
	assert.Equal(t, "carried\n", u.run("cat third_party/gno.land/p/nt/avl/v0/README.md"))
	u.run(`mv "$(find "$HOME" -path '*/gnovm/stdlibs/strings')" gone`)
	assert.Contains(t, u.fail("PATH= ./gnosketch replay keys.txt"), `stdlib "strings"`)
}

// TestVendoredExamplesNeedNoChain copies the examples out of the repository, as a user would.
func TestVendoredExamplesNeedNoChain(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	require.NoError(t, os.CopyFS(u.dir, os.DirFS("../r/examples")))
	assert.Contains(t, u.run("gnosketch vendor ."), `"gno.land/p/nt/`)

	// Checked first, since gno would ask a public chain for what is missing.
	packages := must(gnopkg.Read(os.DirFS(u.dir)))
	for _, file := range strings.Fields(u.run("find . -name '*.gno'")) {
		for _, imported := range must(gnopkg.Imports(file, string(must(os.ReadFile(filepath.Join(u.dir, file)))))) {
			_, found := gnopkg.Find(packages, imported)
			require.True(t, found || !strings.HasPrefix(imported, "gno.land/"), "%s imports %s", file, imported)
		}
	}
	assert.Regexp(t, `ok +\./trending`, u.run("gno test ./trending"))
}

func TestVendorNamesTheImportsThatAreStillMissing(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	require.NoError(t, gnopkg.Inline("gno.land/r/alice/app", `package app
import (
	_ "gno.land/p/alice/bloom/v0"
	_ "gno.land/p/alice/throttle/v0"
	_ "gno.land/p/sketch/decaytopk/v0"
)`).Write(filepath.Join(u.dir, "app")))
	assert.Contains(t, u.run("gnosketch vendor . bloom"), ": gno.land/p/alice/throttle/v0, gno.land/p/sketch/decaytopk/v0\n\"sketch\" is only a local name")
	u.run("grep -v /sketch/ app/main.gno >kept; mv kept app/main.gno")
	assert.NotContains(t, u.run("gnosketch vendor ."), "lacks")
}

func TestVendorCarriesOnAfterAFailedWrite(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	assert.Contains(t, u.fail("ulimit -f 1; gnosketch vendor -namespace alice . bloom"), "file too large")
	u.run("gnosketch vendor -namespace alice . bloom")
}
