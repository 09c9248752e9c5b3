// Package tests runs the packages, the realms and the tool on real nodes.
package tests

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/dev/lab"
	"gnosketch/internal/gnopkg"
)

// bin holds gnosketch, gno and gnokey, once a test has asked for a user.
var bin string

func TestMain(m *testing.M) {
	bin = must(os.MkdirTemp("", "gnosketch-bin-"))
	defer os.RemoveAll(bin)
	must(gnopkg.GnoRoot())
	m.Run()
}

var fillBin = sync.OnceFunc(func() {
	goCommand("build", "-o", bin, "../cmd/gnosketch")
	for _, tool := range []string{"gno", "gnokey"} { // Go's cache has them linked already
		if err := os.Symlink(goCommand("tool", "-n", tool), filepath.Join(bin, tool)); err != nil {
			panic(err)
		}
	}
})

func goCommand(args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Stderr = os.Stderr
	return strings.TrimSpace(string(must(cmd.Output())))
}

// slow marks a test that starts a node or builds the tool.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a node or the tool")
	}
}

func newLab(t *testing.T) *lab.Lab {
	slow(t)
	node := lab.New("..")
	t.Cleanup(func() { node.Stop() })
	return node
}

// user is someone with the programs installed, in an empty folder and home.
type user struct {
	t         *testing.T
	dir, temp string
	env       []string
}

func newUser(t *testing.T) user {
	slow(t)
	fillBin()
	home, temp := t.TempDir(), t.TempDir()
	return user{t, t.TempDir(), temp, []string{"HOME=" + home, "TMPDIR=" + temp, "PATH=" + bin + ":/usr/bin:/bin"}}
}

func (u user) command(script string) *exec.Cmd {
	cmd := exec.CommandContext(u.t.Context(), "bash", "-euo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = u.dir, u.env
	return cmd
}

// run returns all that a shell script prints. It must succeed.
func (u user) run(script string) string {
	u.t.Helper()
	output, err := u.command(script).CombinedOutput()
	require.NoError(u.t, err, "%s\n%s", script, output)
	return string(output)
}

// fail returns all that a shell script prints. It must fail.
func (u user) fail(script string) string {
	u.t.Helper()
	output, err := u.command(script).CombinedOutput()
	require.Error(u.t, err, "%s\n%s", script, output)
	return string(output)
}

func (u user) write(name, text string) {
	require.NoError(u.t, os.WriteFile(filepath.Join(u.dir, name), []byte(text), 0o644))
}

// startDemo runs a demo command until stop is called, and returns its standard output.
func (u user) startDemo(command string) (output string, stop func()) {
	cmd := u.command("exec " + command)
	var errors strings.Builder
	cmd.Stderr = &errors
	lines := bufio.NewScanner(must(cmd.StdoutPipe()))
	require.NoError(u.t, cmd.Start())
	for !strings.Contains(output, "Ctrl-C") {
		if !lines.Scan() {
			u.t.Fatalf("the demo ended: %v\n%s%s", cmd.Wait(), output, &errors)
		}
		output += lines.Text() + "\n"
	}
	return output, func() {
		require.NoError(u.t, cmd.Process.Signal(syscall.SIGINT))
		require.NoError(u.t, cmd.Wait())
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
