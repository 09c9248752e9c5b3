package tool

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"sort"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	rpcclient "github.com/gnolang/gno/tm2/pkg/bft/rpc/client"
	rpctypes "github.com/gnolang/gno/tm2/pkg/bft/rpc/core/types"
	"github.com/gnolang/gno/tm2/pkg/std"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/dev/lab"
	"gnosketch/go/bloom"
	"gnosketch/go/keyset"
	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
	"gnosketch/internal/live"
	"gnosketch/tests/harness"
)

const blocklistRealm = "gno.land/r/sketch/examples/blocklist"

func blocklistPage(o harness.Owner, path string) string {
	return must(o.Node.Ask("vm/qrender", blocklistRealm+":"+path))
}

// meddler is a connection that calls before ahead of each query.
type meddler struct {
	rpcclient.Client
	before func(query string)
}

func (m meddler) ABCIQuery(ctx context.Context, path string, data []byte) (*rpctypes.ResultABCIQuery, error) {
	m.before(string(data))
	return m.Client.ABCIQuery(ctx, path, data)
}

func TestAMillionKeysGoUpAndComeBack(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	realm := o.Node.Package("examples/blocklist")
	realm.Files["blocklist.gno"] = strings.NewReplacer("= 10000\n", "= 1000000\n", "= 0.0001\n", "= 0.01\n").Replace(realm.Files["blocklist.gno"])
	o.Node.Deploy(realm)
	o.Run(`build() { seq -f 'key%.0f' "$2" "$3" | gnosketch build bloom -capacity 1000000 -fpr 0.01 -o "$1" -; }
		build first 1 1000000; build second 50001 1050000`)

	push := o.Command(o.Push(blocklistRealm, "first"))
	output := bufio.NewReader(must(push.StdoutPipe()))
	var complaint strings.Builder
	push.Stderr = &complaint
	require.NoError(t, push.Start())
	for line := ""; !strings.HasPrefix(line, "sent 1 of 3"); {
		line = must(output.ReadString('\n'))
	}
	require.NoError(t, push.Process.Signal(syscall.SIGINT))
	require.NotContains(t, string(must(io.ReadAll(output))), "complete")
	require.EqualError(t, push.Wait(), "exit status 130")
	require.Regexp(t, `transaction 2 of 3: interrupted.*\nThe same command sends only`, complaint.String())
	require.Contains(t, blocklistPage(o, ""), "not complete:** it lacks 2 pieces")

	require.Contains(t, o.Run(o.Push(blocklistRealm, "first")), "sent 2 of 2")
	require.Contains(t, blocklistPage(o, ""), "is complete")
	o.Run(o.Pull(blocklistRealm, "list") + "; cmp first pulled")
	require.Contains(t, blocklistPage(o, "check?key=key7"), "**Blocked:**")

	require.Contains(t, o.Run(o.Push(blocklistRealm, "second")), "sent 3 of 3")
	require.Contains(t, blocklistPage(o, "check?key=key7"), "**Not blocked:**")
	require.Contains(t, blocklistPage(o, "check?key=key1050000"), "**Blocked:**")
	require.Contains(t, blocklistPage(o, ""), "is complete")

	// Keys that arrive between two queries of a pull are in its result all or none.
	late, want := lab.Addresses(1, 20), must(bloom.Decode(o.BytesOf("second")))
	for _, key := range late {
		want.Add(key)
	}
	client := must(chain.Dial(o.Node.Remote, "", nil))
	client.RPCClient = meddler{client.RPCClient, func(query string) {
		if strings.Contains(query, "EncodePiece(1,") && late != nil {
			o.Node.MustCall(blocklistRealm, "Add", late...)
			late = nil
		}
	}}
	pulled := must(must(live.OpenRealm(t.Context(), client, blocklistRealm)).Pull(t.Context(), "list"))
	require.True(t, want.Equal(must(bloom.Decode(pulled))))
}

func TestTheLargestFilterGoesUpAndComesBack(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	capacity := sort.Search(10_000_000, func(n int) bool {
		_, err := bloom.New(n+1, 0.01)
		return err != nil
	})
	const path = "gno.land/r/test/largest"
	o.Node.Deploy(gnopkg.Inline(path, fmt.Sprintf(`package largest
import "gno.land/p/sketch/bloom/v0"
var list = bloom.MustNew(%d, 0.01)
func LoadPiece(cur realm, i, n int, data []byte) error { return list.LoadPiece(i, n, data) }`, capacity)))
	o.Run(fmt.Sprintf("seq %d | gnosketch build bloom -capacity %[1]d -o list -", capacity))
	require.Greater(t, len(o.BytesOf("list")), 2_000_000)
	require.Contains(t, o.Run(o.Push(path, "list")), "sent 4 of 4")
	o.Run(o.Pull(path, "list") + "; cmp list pulled")
	status, healthy := o.Status(path, "")
	require.True(t, healthy)
	require.InEpsilon(t, capacity, status["list"]["estimated_keys"], 0.01)
}

func TestThePageKnowsOfPiecesThatWereLeftOut(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	o.Node.Deploy(o.Node.Package("examples/blocklist"))
	o.Run(`build() { seq "$2" | gnosketch build bloom -capacity 10000 -fpr 0.0001 -o "$1" -; }; build first 900; build second 901`)
	o.Run(o.Push(blocklistRealm, "first"))
	require.Contains(t, o.Run(o.Push(blocklistRealm, "first")), "holds this filter already")

	require.Regexp(t, `\n1 +1 +6,\d{3} `, o.Run(o.Push(blocklistRealm, "second")), "one key changes one page")
	require.Contains(t, blocklistPage(o, "check?key=901"), "**Blocked:**")
	require.Contains(t, blocklistPage(o, ""), "is complete")

	o.Node.MustCall(blocklistRealm, "ExpectPieces", "11") // an upload that was given up
	require.Contains(t, o.Run(o.Push(blocklistRealm, "second")), "sent 1 of 1")
	require.Contains(t, blocklistPage(o, ""), "is complete")

	o.Run(`printf 'secret\nsecret\n' | gnokey add -insecure-password-stdin stranger`)
	require.Contains(t, o.Fail(o.Push(blocklistRealm, "-key stranger first")), "has no GNOT")
}

func TestPushSaysWhatARealmLacksBeforePaying(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	deploy := func(name, code string) string { return o.DeployWith("bloom", name, code) }
	const loadPiece, filter = "\nfunc LoadPiece(cur realm, i, n int, data []byte) ", "bloom.MustNew(100, 0.01)"
	var (
		closed   = deploy("closed", "var list = "+filter)
		guarded  = deploy("guarded", "var none any\nvar list = "+filter+loadPiece+`{ if list != nil { panic("only the owner") } }`)
		refusing = deploy("refusing", "var list = "+filter+loadPiece+"error { return list.LoadPiece(n, n, data) }")
		deep     = deploy("deep", "var backup, state = "+filter+", struct{ list *bloom.Filter }{"+filter+"}\n"+
			`func init() { backup.Add("alice") }`+loadPiece+"error { return state.list.LoadPiece(i, n, data) }")
		shelved = deploy("shelved", "var backup, lists = "+filter+", []*bloom.Filter{"+filter+"}"+loadPiece+"{ for _, f := range lists { backup = f.Clone(); f.LoadPiece(i, n, data) } }")
		twins   = deploy("twins", "var live, next, other = "+filter+", "+filter+", bloom.MustNew(9, 0.1)"+loadPiece+"{ f := next; if n > 999 { f = live }; f.LoadPiece(i, n, data) }")
	)
	o.Run("gnosketch build bloom -capacity 100 -o list - <<<alice; gnosketch build bloom -capacity 100 -seed 1 -o seeded - <<<alice")

	before := must(o.Node.Balance(t.Context()))
	for command, want := range map[string]string{
		o.Push("r/test/deep", "list"):                   "a realm's whole path",
		o.Push(deep+"er", "list"):                       "has no realm at",
		o.Push(closed, "list"):                          "lacks the function",
		o.Push(guarded, "list"):                         "nothing was paid: only the owner",
		o.Push(guarded, "seeded"):                       "another shape",
		o.Push(refusing, "list"):                        "LoadPiece returned an error",
		o.Push(deep, "-variable backup list"):           "does not write backup, but state.list",
		o.Push(twins, "-variable other list"):           "does not write other",
		o.Push(deep, "-variable state list"):            "state is not a *bloom.Filter",
		o.Push(shelved, "list"):                         "cannot tell which *bloom.Filter LoadPiece fills",
		o.Push(twins, "list"):                           "fills: live or next\n",
		o.Push(twins, "-variable next -yes=false list"): "not confirmed",
	} {
		assert.Contains(t, o.Fail(command), want)
	}
	require.Contains(t, o.Run(o.Push(twins, "-variable next -dry-run list")), "Nothing was sent")
	require.Equal(t, before, must(o.Node.Balance(t.Context())))

	plan := o.Run(o.Push(deep, "list")) // which backup holds already
	var fees, deposits float64
	must(fmt.Sscanf(plan[strings.Index(plan, "Fees"):], "Fees %f GNOT, deposits about %f", &fees, &deposits))
	require.InDelta(t, 1e6*(fees+deposits), before-must(o.Node.Balance(t.Context())), 2000)
	o.Run(o.Pull(deep, "state.list") + "; cmp list pulled")

	require.Contains(t, o.Run(o.Push(shelved, "-variable 'lists[0]' list")), "The upload is complete")
	require.Contains(t, o.Fail(o.Push(twins, "-variable live list")), "but live did not change")
}

func TestAFilterOfTheFirstReleaseIsPulledAndIsInNoPushsWay(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	const path = "gno.land/r/test/both"
	must(o.Node.Install(t.Context(), append(harness.PackagesOfRelease(t, "0.1.0"), must(gnopkg.Project(gnopkg.Namespace))...), gnopkg.Inline(path, `package both
import (
	first "gno.land/p/released/bloom/v7"
	"gno.land/p/sketch/bloom/v0"
)
var old, list = first.NewDefault(), bloom.MustNew(100, 0.01)
func init() { old.Add("alice") }
func LoadPiece(cur realm, i, n int, data []byte) { list.LoadPiece(i, n, data) }`)))

	assert.Regexp(t, `(?s)format: +1\n.*true +alice\nfalse +bob`, o.Run(o.Pull(path, "old")+"; gnosketch query pulled alice bob"))
	assert.Contains(t, o.Fail(o.Push(path, "-variable old pulled")), "LoadPiece does not write old, but list\n")
	status, _ := o.Status(path, "old")
	assert.Subset(t, status["old"], map[string]any{"hash": "sha256", "estimated_keys": 1.0})
	o.Run("gnosketch build bloom -capacity 100 -o list - <<<bob")
	assert.Contains(t, o.Run(o.Push(path, "list")), "The upload is complete")
}

func TestPushCutsFinerForACostlyRealm(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	const path = "gno.land/r/test/costly"
	o.Node.Deploy(gnopkg.Inline(path, `package costly
import "gno.land/p/sketch/bloom/v0"
var list = bloom.MustNew(10000, 0.0001)
func LoadPiece(cur realm, i, n int, data []byte) {
	// A range is charged for its whole operand, so this burns gas quickly.
	for ballast, left := make([]byte, 1<<20), len(data); left > 0; left -= 100 {
		for range ballast { break }
	}
	list.LoadPiece(i, n, data)
}`))
	o.Run("seq 900 | gnosketch build bloom -capacity 10000 -fpr 0.0001 -o list -")
	realm := must(live.OpenRealm(t.Context(), o.Node.Client, path))
	plan := must(realm.NewPlan(t.Context(), must(o.Node.Terms(t.Context(), std.GasPrice{})), "", "bloom", o.BytesOf("list")))
	require.Len(t, plan.Steps, 2)
	require.NoError(t, plan.Execute(t.Context(), io.Discard))
	o.Run(o.Pull(path, "list") + "; cmp list pulled")

	// This is how a plan finds the chain when an interrupted transaction lands late.
	before := must(o.Node.Balance(t.Context()))
	require.ErrorContains(t, plan.Execute(t.Context(), io.Discard), "an earlier transaction has brought this piece")
	require.Equal(t, before, must(o.Node.Balance(t.Context())))
}

// The realm is that of release 0.2.0's example, on its packages.
func TestPushSaysWhatItWillDrop(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	example := must(gnopkg.Read(must(fs.Sub(harness.FilesOfRelease(t, "0.2.0"), "r/examples/blocklist"))))[0]
	for name, body := range example.Files {
		example.Files[name] = strings.ReplaceAll(body, "/p/sketch/bloom/v0", "/p/released/bloom/v7")
	}
	must(o.Node.Install(t.Context(), append(harness.PackagesOfRelease(t, "0.2.0"), o.Node.Known...), example))
	o.Run(`build() { seq "$2" "$3" | gnosketch build bloom -capacity 10000 -fpr 0.0001 -overfill -o "$1" -; }
		build first 1 1000; build amended 81 1100; build other 201 2000; build full 1 400000`)

	require.Regexp(t, `has about 0 keys, and will have about (99\d|1,00\d) keys.\nNone will be dropped`, o.Run(o.Push(blocklistRealm, "first")))
	require.Regexp(t, `About (7[5-9]|8[0-5]) will be dropped`, o.Run(o.Push(blocklistRealm, "amended")))

	// A longer list can still drop keys.
	require.Regexp(t, `(?s)About 1[12]\d will be dropped.*over a tenth.*-allow-drop`, o.Fail(o.Push(blocklistRealm, "other")))
	require.Regexp(t, `(?s)Note: .*over a tenth.*Nothing was sent`, o.Run(o.Push(blocklistRealm, "-dry-run other")))
	o.Run(o.Pull(blocklistRealm, "list") + "; cmp amended pulled")
	o.Run(o.Push(blocklistRealm, "-allow-drop other"))
	o.Run(o.Pull(blocklistRealm, "list") + "; cmp other pulled")

	o.Run(o.Push(blocklistRealm, "full"))
	require.Regexp(t, `(?s)too full to tell.*-allow-drop`, o.Fail(o.Push(blocklistRealm, "first")))
}

func TestPushCutsFinerForASlowUplink(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	const path = "gno.land/r/test/far"
	o.Node.Deploy(gnopkg.Inline(path, `package far
import ("gno.land/p/nt/avl/v0"; "gno.land/p/sketch/bloom/v0")
var lists avl.Tree
func init() { lists.Set("k", bloom.MustNew(40000, 0.01)) }
func LoadPiece(cur realm, i, n int, data []byte) error { return lists.Get("k").(*bloom.Filter).LoadPiece(i, n, data) }`))
	o.Run("seq 1000 | gnosketch build bloom -capacity 40000 -o list -")

	// Past this many bytes, the proxy does what a node does after 10 seconds.
	var patience atomic.Int64
	node := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: o.Node.Remote})
	proxy := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		switch {
		case request.ContentLength <= patience.Load():
			node.ServeHTTP(out, request)
		case request.ContentLength > 2*patience.Load(): // the client is still writing when the node hangs up
			panic(http.ErrAbortHandler)
		default:
			io.WriteString(out, `{"jsonrpc":"2.0","id":"","error":{"code":-32600,"message":"Invalid Request","data":"error reading request body: i/o timeout"}}`)
		}
	}))
	defer proxy.Close()
	push := o.Push(path, "-remote "+proxy.URL+" list")

	patience.Store(2000) // under one page
	require.Regexp(t, "nothing was paid: .*the uplink may be too slow", o.Fail(push))
	patience.Store(20_000)
	require.Regexp(t, `(?s)cut finer.*sent 1 of \d+.*The upload is complete`, o.Run(push))
	o.Run(o.Pull(path, `lists.Get("k")`) + "; cmp list pulled")
}

func TestPushSendsOtherKindsToLoad(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	deploy := func(name, load string) string {
		return o.DeployWith("keyset", name, "var set = keyset.New()\nfunc "+load)
	}
	const load = "Load(cur realm, data []byte) "
	var (
		closed    = deploy("closed", "Load(data []byte) {}")
		replacing = deploy("replacing", load+"{ s, err := keyset.Decode(data); if err != nil { panic(err) }; set = s }")
		merging   = deploy("merging", load+"(int, error) { err := set.MergeEncoded(data); return set.Len(), err }")
		silent    = deploy("silent", load+"{ set.MergeEncoded(data[1:]) }")
		costly    = deploy("costly", load+"{ for ballast := make([]byte, 1<<20); ; { for range ballast { break } } }")
	)
	const mostKeys = 27_729 // docs/live.md gives it
	for name, keys := range map[string]int{"one": 1, "two": 2, "part": 12_000, "most": mostKeys, "more": mostKeys + 1} {
		set := keyset.New()
		for i := range keys {
			set.Add(fmt.Sprint(name, i))
		}
		o.Write(name, string(set.Encode()))
	}
	o.Run("gnosketch build hyperloglog -o distinct - <<<alice")

	before := must(o.Node.Balance(t.Context()))
	for command, want := range map[string]string{
		o.Push(closed, "one"):                   "lacks the function that takes a keyset: func Load(",
		o.Push(replacing, "more"):               "this keyset has 554,607 bytes, and a transaction carries 554,600",
		o.Push(costly, "one"):                   "needs more gas for this keyset than a transaction can have",
		o.Push(replacing, "distinct"):           "nothing was paid: keyset: data must be",
		o.Push(merging, "distinct"):             "nothing was paid: Load returned an error",
		o.Push(replacing, "-variable sett one"): "cannot read sett",
		o.Push(replacing, "-yes=false one"):     "not confirmed",
	} {
		assert.Contains(t, o.Fail(command), want)
	}
	require.Equal(t, before, must(o.Node.Balance(t.Context())))

	output := o.Run(o.Push(replacing, "most"))
	assert.Regexp(t, `(?s)drops all that set holds now.*Fees.*set now equals the file`, output)
	assert.Regexp(t, `true +most7\nfalse +more7\n`, o.Run(o.Pull(replacing, "set")+"; cmp most pulled; gnosketch query pulled most7 more7"))
	status, _ := o.Status(replacing, "")
	assert.Subset(t, status["set"], map[string]any{"kind": "keyset", "keys": float64(mostKeys)})

	o.Run(o.Push(merging, "one"))
	assert.Contains(t, o.Run(o.Push(merging, "two")), "set has changed. It differs from the file")

	// A set that has outgrown one query still comes down.
	o.Run(o.Push(merging, "most"))
	o.Run(o.Push(merging, "part"))
	o.Run(o.Pull(merging, "set"))
	want := keyset.New()
	for _, name := range []string{"one", "two", "most", "part"} {
		require.NoError(t, want.MergeEncoded(o.BytesOf(name)))
	}
	require.Greater(t, len(want.Encode()), 790_000)
	require.True(t, bytes.Equal(want.Encode(), o.BytesOf("pulled")))

	assert.Contains(t, o.Fail(o.Push(silent, "one")), "Load has run, but set did not change")
}

// TestPullEveryKind declares its structures with the lines that fit prints.
func TestPullEveryKind(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	o.Write("keys.txt", "tea\njam\ntea\n")
	constructors := regexp.MustCompile(`(?m)^var (\w+) = (\w+)\.MustNew\(.*\)$`).FindAllStringSubmatch(o.Run("gnosketch fit keys.txt"), -1)
	require.Len(t, constructors, 4)
	imports, variables := `import "gno.land/p/sketch/bloom/window/v0"`+"\n", ""
	for _, line := range constructors {
		imports += `import "gno.land/p/sketch/` + line[2] + `/v0"` + "\n"
		variables += line[0] + "\n"
	}
	const realm = "gno.land/r/test/zoo"
	o.Node.Deploy(gnopkg.Inline(realm, "package zoo\n"+imports+variables+`
var (
	lately, unset = window.MustNew(10, 0.1, 10), (*bloom.Filter)(nil)
	kept []byte
	text, number = "", 7
)
func init() {
	for _, key := range []string{"tea", "jam", "tea"} {
		counts.Add(key); seen.Add(key); trending.Add(key, 0); distinct.Add(key)
	}
	kept, text = seen.Encode(), string(seen.Encode())
}
func Loud() []byte { panic("\x1b[2J") }
func Huge() []byte { return make([]byte, 800000) }
func Slow() []byte { for huge := Huge(); ; { for range huge { break } } }`))

	for variable, build := range map[string]string{
		"counts": "countminsketch -width 64", "trending": "decaytopk -capacity 16", "distinct": "hyperloglog",
		"seen": "bloom -capacity 2", "kept": "bloom -capacity 2", "text": "bloom -capacity 2",
	} {
		o.Run(o.Pull(realm, variable) + "; gnosketch build " + build + " -o built keys.txt; cmp built pulled")
	}
	for variable, want := range map[string]string{
		"list":   "has no variable list; try counts or seen or trending or distinct",
		"lately": "not a structure that has an encoding",
		"number": "not a structure that has an encoding",
		"Loud()": `\u001b[2J`,
		"unset":  "unset is nil",
		"seen.x": "cannot read seen.x: missing field x in *gno.land/p/sketch/bloom/v0.Filter\n",
		"a b":    "is not a variable",
		"Huge()": "too large for a query",
		"Slow()": "too large for a query",
	} {
		assert.Contains(t, o.Fail(o.Pull(realm, variable)), want)
	}
	o.Run("cmp built pulled")
}
