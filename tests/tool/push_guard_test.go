package tool

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/dev/lab"
	"gnosketch/tests/harness"
)

// pushWhileWaiting calls meanwhile when push has shown its plan, and lacks the password still.
func pushWhileWaiting(o harness.Owner, realm, arguments string, meanwhile func()) (output string, _ error) {
	push := o.Command(strings.Replace(o.Push(realm, arguments), "<<<secret", "2>&1", 1))
	password, printed := must(push.StdinPipe()), bufio.NewReader(must(push.StdoutPipe()))
	require.NoError(o.T, push.Start())
	for !strings.Contains(output, "Fees") {
		line, err := printed.ReadString('\n')
		output += line
		require.NoError(o.T, err, output)
	}
	meanwhile()
	io.WriteString(password, "secret\n")
	return output + string(must(io.ReadAll(printed))), push.Wait()
}

func TestOneGuardCoversEachKindWithEitherFunction(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	for kind, c := range map[string]struct{ constructor, flags string }{
		"bloom": {"MustNew(2000, 0.001)", "-capacity 2000 -fpr 0.001"}, "keyset": {"New()", ""}, "keycount": {"New()", ""},
	} {
		o.Run(fmt.Sprintf(`build() { seq "$2" "$3" | gnosketch build %s %s -o "$1" -; }; build first 1 500; build next 21 530; build few 1 5`, kind, c.flags))
		for _, function := range []string{"Load", "LoadPiece"} {
			realm := o.DeployWith(kind, kind+strings.ToLower(function), fmt.Sprintf(`var list = %[1]s.%[2]s
func Add(cur realm, keys ...string) { for _, key := range keys { list.Add(key) } }
func Load(cur realm, data []byte) (err error) { list, err = %[1]s.Decode(data); return err }
func LoadPiece(cur realm, i, n int, data []byte) error { return list.LoadPiece(i, n, data) }`, kind, c.constructor))
			flags := "-func " + function + " "
			o.Run(o.Push(realm, flags+"first"))
			assert.Regexp(t, `(?s)(49\d|50\d) of its (49\d|50\d) keys would go.*over a tenth.*-allow-drop`, o.Fail(o.Push(realm, flags+"few")), realm)
			assert.Regexp(t, `(?s)equals the file already.*Nothing was sent`, o.Run(o.Push(realm, flags+"first")), realm)

			var balance int64
			arrive := func(seed uint64) func() {
				return func() {
					o.Node.MustCall(realm, "Add", lab.Addresses(seed, 300)...)
					balance = must(o.Node.Balance(t.Context()))
				}
			}
			output, err := pushWhileWaiting(o, realm, flags+"next", arrive(1))
			assert.Error(t, err, realm)
			assert.Regexp(t, `(?s)function `+function+` .*fills the variable list.*(19|2[01]) of its .* and (29|3[01]) would come.*list has changed since the plan`, output, realm)
			assert.Equal(t, balance, must(o.Node.Balance(t.Context())), realm)

			output, err = pushWhileWaiting(o, realm, flags+"-allow-drop few", arrive(2))
			assert.NoError(t, err, output)
			o.Run(o.Pull(realm, "list") + "; cmp few pulled")
		}
	}
}

func TestPushAsksWhichFunctionFillsWhichVariable(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	staged := o.DeployWith("bloom", "staged", `var list, next = bloom.MustNew(1000, 0.01), bloom.MustNew(1000, 0.01)
func Add(cur realm, keys ...string) { for _, key := range keys { list.Add(key) } }
func LoadPiece(cur realm, i, n int, data []byte) { next.LoadPiece(i, n, data); list = next.Clone() }`)
	o.Node.MustCall(staged, "Add", lab.Addresses(1, 499)...)
	four := o.DeployWith("keyset", "four", `var allow, claimed, banned = keyset.New(), keyset.New(), keyset.New()
var later *keyset.Set
func Load(cur realm, data []byte) error { return allow.MergeEncoded(data) }
func LoadClaimed(cur realm, data []byte) error { return claimed.MergeEncoded(data) }
func LoadLater(cur realm, i, n int, data []byte) error {
	if later == nil { later = keyset.New() }
	return later.LoadPiece(i, n, data)
}`)
	o.Run("seq 5 | gnosketch build bloom -capacity 1000 -o filter -; seq 5 | gnosketch build keyset -o set -")

	before := must(o.Node.Balance(t.Context()))
	const allFour = "allow, claimed, banned, later\nGive both -variable and -func"
	for command, want := range map[string]string{
		o.Push(staged, "filter"):                                "list, next\nGive both -variable and -func",
		o.Push(staged, "-variable list -func LoadPiece filter"): "over a tenth",
		o.Push(four, "set"):                                     allFour,
		o.Push(four, "-func LoadClaimed set"):                   allFour,
		o.Push(four, "-variable claimed set"):                   "Give both -variable and -func",
	} {
		assert.Contains(t, o.Fail(command), want)
	}
	require.Equal(t, before, must(o.Node.Balance(t.Context())))

	assert.Regexp(t, `(?s)takes your word that LoadClaimed fills the variable claimed.*claimed now equals the file`,
		o.Run(o.Push(four, "-variable claimed -func LoadClaimed set")))
	assert.Regexp(t, `(?s)0 of its 0 keys would go, and 5 would come.*later now equals the file`,
		o.Run(o.Push(four, "-variable later -func LoadLater set")))
	assert.Contains(t, o.Fail(o.Push(four, "-variable banned -func Load set")), "Load has run, but banned did not change")
}

func TestTheOutcomeIsWhatPushReadsBack(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	deploy := func(name, code string) string { return o.DeployWith("keyset", name, "var set = keyset.New()\n"+code) }
	const load = "func Load(cur realm, data []byte) "
	var (
		closed  = deploy("closed", "func Load(data []byte) {}")
		merging = deploy("merging", load+"(int, error) { merged := keyset.New(); merged.Merge(set); err := merged.MergeEncoded(data); set = merged; return set.Len(), err }")
		costly  = deploy("costly", load+"{ for ballast := make([]byte, 1<<20); ; { for range ballast { break } } }")
		adding  = deploy("adding", `func LoadPiece(cur realm, i, n int, data []byte) { set.LoadPiece(i, n, data); set.Add("extra") }`)
		hidden  = o.DeployWith("keyset", "hidden", "var keys int\n"+load+"{ set, _ := keyset.Decode(data); keys = set.Len() }")
		sketch  = o.DeployWith("hyperloglog", "sketch", "var seen *hyperloglog.Sketch\n"+load+"(err error) { seen, err = hyperloglog.Decode(data); return err }")
	)
	o.Run(`build() { seq "$2" "$3" | gnosketch build "${4:-keyset}" -o "$1" -; }
		build first 1 100; build part 1 95; build second 101 200; build large 1 27730; build distinct 1 9 hyperloglog`)

	before := must(o.Node.Balance(t.Context()))
	for command, want := range map[string]string{
		o.Push(closed, "first"):                 "lacks the function that takes a keyset",
		o.Push(closed, "distinct"):              "lacks the function that takes a hyperloglog: func Load(",
		o.Push(merging, "large"):                "this keyset has 554,607 bytes, and a transaction carries 554,600",
		o.Push(costly, "first"):                 "needs more gas for this keyset than a transaction can have",
		o.Push(merging, "distinct"):             "nothing was paid: Load returned an error",
		o.Push(merging, "-variable sett first"): "has no variable sett",
	} {
		assert.Contains(t, o.Fail(command), want)
	}
	require.Equal(t, before, must(o.Node.Balance(t.Context())))

	assert.Contains(t, o.Run(o.Push(merging, "first")), "set now equals the file")
	assert.Contains(t, o.Fail(o.Push(merging, "part")), "Load has run, but set did not change")
	assert.Contains(t, o.Fail(o.Push(merging, "second")), "over a tenth")
	assert.Contains(t, o.Run(o.Push(merging, "-allow-drop second")), "set has changed. It differs from the file")

	assert.Contains(t, o.Fail(o.Push(adding, "first")), "all was sent, but set differs from the file")
	assert.Regexp(t, `(?s)finds no keyset.*Load has run. push cannot see the result`, o.Run(o.Push(hidden, "first")))
	assert.EqualValues(t, 100, must(o.Node.EvalInt(hidden, "keys")))
	assert.Regexp(t, `(?s)all that it holds now would go.*seen now equals the file`, o.Run(o.Push(sketch, "distinct")))
}
