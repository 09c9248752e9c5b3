// Package tests runs the packages, the realms and the tool on real nodes.
package tests

import (
	"bufio"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/internal/bench"
	"gnosketch/internal/source"
)

// bin holds gnosketch, gno and gnokey, as `make install` leaves them.
var bin string

func TestMain(m *testing.M) {
	bin = must(os.MkdirTemp("", "gnosketch-bin-"))
	defer os.RemoveAll(bin)
	install := exec.Command("make", "-C", "..", "install")
	install.Env = append(os.Environ(), "GOBIN="+bin)
	if output, err := install.CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, output)
	}
	must(source.GnoRoot())
	m.Run()
}

func newLab(t *testing.T) *bench.Lab {
	lab := bench.NewLab("..")
	t.Cleanup(func() { lab.Stop() })
	return lab
}

// user is someone with the programs installed, in an empty folder and home.
type user struct {
	t         *testing.T
	dir, temp string
	env       []string
}

func newUser(t *testing.T) user {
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
