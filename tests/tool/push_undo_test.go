package tool

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/dev/lab"
	"gnosketch/go/keyset"
	"gnosketch/tests/harness"
)

// pushWhileWaiting calls meanwhile when push has shown its plan, and lacks the password still.
func pushWhileWaiting(o harness.Owner, realm, arguments string, meanwhile func()) (output string, _ error) {
	push := o.Command(strings.Replace(o.Push(realm, arguments), "<<<''", "2>&1", 1))
	password, printed := must(push.StdinPipe()), bufio.NewReader(must(push.StdoutPipe()))
	require.NoError(o.T, push.Start())
	for !strings.Contains(output, "Fees") {
		line, err := printed.ReadString('\n')
		output += line
		require.NoError(o.T, err, output)
	}
	meanwhile()
	io.WriteString(password, "\n")
	return output + string(must(io.ReadAll(printed))), push.Wait()
}

// savedCopy returns the file that push says it saved.
func savedCopy(t *testing.T, output string) string {
	saved := regexp.MustCompile(`Saved a copy in (\S+)`).FindStringSubmatch(output)
	require.NotNil(t, saved, output)
	return saved[1]
}

func copiesIn(o harness.Owner) []string {
	return must(filepath.Glob(filepath.Join(o.Dir, "*.before-*")))
}

func TestAKindWithNoGuardHasACopyThatGoesBack(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	for kind, c := range map[string]struct{ constructor, add string }{
		"countminsketch": {"NewDefault()", "Add(key)"},
		"decaytopk":      {"MustNew(8, 1000)", "Add(key, 1)"},
		"throttle":       {"MustNew(8, 3, 1000)", "Allow(key, 1)"},
	} {
		realm := o.DeployWith(kind, kind+"s", fmt.Sprintf(`var held = %[1]s.%[2]s
func Add(cur realm, key string) { held.%[3]s }
func Load(cur realm, data []byte) (err error) { held, err = %[1]s.Decode(data); return err }`, kind, c.constructor, c.add))
		o.Write("empty", string(harness.EncodingOf(o.Node.Node, realm, "held")))
		o.Node.MustCall(realm, "Add", "alice")
		before := harness.EncodingOf(o.Node.Node, realm, "held")

		saved := savedCopy(t, o.Run(o.Push(realm, "empty")))
		assert.Equal(t, before, o.BytesOf(saved), kind)
		assert.NotContains(t, o.Run(o.Push(realm, saved)), "Saved", "an empty %s needs no copy", kind)
		assert.Equal(t, before, harness.EncodingOf(o.Node.Node, realm, "held"), kind)
	}
}

func TestACorrectionRevertsNoTransferUnlessAllowed(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	realm := o.DeployWith("keycount", "token", `var balances = keycount.New()
func LoadPiece(cur realm, i, n int, data []byte) error { return balances.LoadPiece(i, n, data) }
func Give(cur realm, from, to string) { balances.AddN(from, -5); balances.AddN(to, 5) }`)
	o.Run(`build() { seq -f "%.0f,$3" "$2" | gnosketch build keycount -column 1 -count-column 2 -no-header -o "$1" -; }
		build first 1000 50; build corrected 1001 50; build inflated 1000 9000000000000000000; mkdir copies`)
	o.Run(o.Push(realm, "first"))
	assert.Regexp(t, `sum: +9,000,000,000,000,000,000,000\n`, o.Run("gnosketch query inflated"))
	assert.Contains(t, o.Run(o.Push(realm, "-dry-run inflated")), "would go from 50,000 to 9,000,000,000,000,000,000,000")

	o.Node.MustCall(realm, "Give", "1", "2")
	transferred, balance := harness.EncodingOf(o.Node.Node, realm, "balances"), must(o.Node.Balance(t.Context()))
	assert.Regexp(t, `(?s)1 would fall, and 1 would rise.*by default none may.*-max-drop 1;`, o.Fail(o.Push(realm, "corrected")))
	assert.Contains(t, o.Fail(o.Push(realm, "-max-drop 1 -backup-dir nowhere corrected")), "cannot save a copy in nowhere")
	output, err := pushWhileWaiting(o, realm, "-max-drop 1 -backup-dir copies corrected", func() { require.NoError(t, os.Remove(filepath.Join(o.Dir, "copies"))) })
	assert.Error(t, err)
	assert.Contains(t, output, "cannot save a copy of balances, so this was not sent")
	require.Equal(t, balance, must(o.Node.Balance(t.Context())))
	require.Empty(t, copiesIn(o))

	saved := savedCopy(t, o.Run(o.Push(realm, "-max-drop 1 corrected")))
	assert.Contains(t, o.Run(o.Push(realm, "-max-drop 2 "+saved)), "\n  "+saved+", from ")
	assert.Equal(t, transferred, harness.EncodingOf(o.Node.Node, realm, "balances"))
}

func TestKeysThatArriveAfterThePlanAreKeptOrCopied(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	o.Run("seq 500 | gnosketch build keyset -o first -; seq 21 530 | gnosketch build keyset -o next -")
	for _, function := range []string{"Load", "LoadPiece"} {
		realm := o.DeployWith("keyset", strings.ToLower(function), setRealm+"\nfunc Add(cur realm, keys ...string) { for _, key := range keys { set.Add(key) } }")
		flags, copies := "-func "+function+" ", copiesIn(o)
		o.Run(o.Push(realm, flags+"first"))
		assert.Regexp(t, `(?s)equals the file already.*Nothing was sent`, o.Run(o.Push(realm, flags+"first")), realm)

		var balance int64
		arrive := func(seed uint64) func() {
			return func() {
				o.Node.MustCall(realm, "Add", lab.Addresses(seed, 100)...)
				balance = must(o.Node.Balance(t.Context()))
			}
		}
		output, err := pushWhileWaiting(o, realm, flags+"-max-drop 1000 next", arrive(1))
		assert.Error(t, err, realm)
		assert.Contains(t, output, "has changed since the plan")
		assert.Equal(t, balance, must(o.Node.Balance(t.Context())), realm)
		assert.Equal(t, copies, copiesIn(o), "what sends nothing saves nothing")

		output, err = pushWhileWaiting(o, realm, flags+"-allow-drop next", arrive(2))
		assert.NoError(t, err, output)
		assert.Equal(t, 700, must(keyset.Decode(o.BytesOf(savedCopy(t, output)))).Len())
	}
}

func TestARefusedBroadcastLeavesNoCopy(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	realm := o.DeployWith("keyset", "refused", setRealm+"\nfunc init() { set.Add(\"1\") }")
	o.Run("seq 5 | gnosketch build keyset -o five -")
	network := newStandIn(t, o.Node.Node)
	network.onQuery("auth/gasprice", `{"gas":"5000","price":"1ugnot"}`) // the node takes 1 for 1,000
	assert.Regexp(t, `(?s)that copy is removed.*Nothing was charged`, o.Fail(o.Push(realm, "-remote "+network.url+" five")))
	assert.Empty(t, copiesIn(o))
}
