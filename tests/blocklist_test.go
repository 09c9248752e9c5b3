package tests

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/stretchr/testify/require"
)

// TestBlocklistDoc runs the doc's commands as they are written, on a free port.
func TestBlocklistDoc(t *testing.T) {
	t.Parallel()
	// These stand for a person who types the answers.
	const person = `
gnokey() { echo secret | command gnokey -insecure-password-stdin "$@"; }
gnosketch() {
	case $1 in
	deploy | push) printf 'y\nsecret\n' | command gnosketch "$@" -insecure-password-stdin ;;
	*) command gnosketch "$@" ;;
	esac
}
`
	u, lab := newUser(t), newLab(t)
	me := regexp.MustCompile(`g1\w{38}`).FindString(u.run(`printf 'secret\nsecret\n' | gnokey add -insecure-password-stdin guide`))
	require.NoError(t, lab.Fund(t.Context(), crypto.MustAddressFromString(me), 100_000_000))
	u.env = append(u.env, "ME="+me)

	output := u.run(person + strings.ReplaceAll(strings.Join(codeBlocks("docs/blocklist.md", "sh"), ""), "127.0.0.1:26657", lab.Remote))
	require.Regexp(t, `(?s)true +g1spammer7\nfalse +g1friend\n.*\(true bool\).*\n1 +2 +\d,\d{3} .*\(false bool\)`, output)

	t.Run("python", func(t *testing.T) {
		python, err := exec.LookPath("python3")
		if err != nil {
			t.Skip(err)
		}
		fetch := exec.Command(python, "-c", codeBlocks("docs/blocklist.md", "python")[0], "http://"+lab.Remote, "gno.land/r/"+me+"/blocklist")
		fetch.Dir, fetch.Env = u.dir, u.env
		output, err := fetch.CombinedOutput()
		require.NoError(t, err, "%s", output)
		require.Equal(t, u.bytesOf("list.bloom"), u.bytesOf("fetched.bloom"))
	})
}
