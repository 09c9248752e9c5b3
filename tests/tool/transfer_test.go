package tool

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/gnolang/gno/tm2/pkg/std"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/dev/lab"
	"gnosketch/go/bloom"
	"gnosketch/internal/gnopkg"
	"gnosketch/internal/live"
	"gnosketch/tests/harness"
)

const blocklistRealm = "gno.land/r/sketch/examples/blocklist"

func blocklistPage(o harness.Owner, path string) string {
	return must(o.Node.Ask("vm/qrender", blocklistRealm+":"+path))
}

// interruptAfterFirst stops a push of that many transactions once its first has landed.
func interruptAfterFirst(o harness.Owner, command string, transactions int) {
	push := o.Command(command)
	output := bufio.NewReader(must(push.StdoutPipe()))
	var complaint strings.Builder
	push.Stderr = &complaint
	require.NoError(o.T, push.Start())
	for line := ""; !strings.HasPrefix(line, "sent 1 of "); {
		var err error
		line, err = output.ReadString('\n')
		require.NoError(o.T, err, "push sent nothing")
	}
	require.NoError(o.T, push.Process.Signal(syscall.SIGINT))
	require.NotContains(o.T, string(must(io.ReadAll(output))), "equals the file")
	require.EqualError(o.T, push.Wait(), "exit status 130")
	require.Regexp(o.T, fmt.Sprintf(`transaction 2 of %d: interrupted.*\nThe same command sends only`, transactions), complaint.String())
}

func TestAMillionKeysGoUpAndComeBack(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	realm := o.Node.Package("examples/blocklist")
	realm.Files["blocklist.gno"] = strings.NewReplacer("= 10000\n", "= 1000000\n", "= 0.0001\n", "= 0.01\n").Replace(realm.Files["blocklist.gno"])
	o.Node.Deploy(realm)
	o.Run(`build() { seq -f 'key%.0f' "$2" "$3" | gnosketch build bloom -capacity 1000000 -fpr 0.01 -o "$1" -; }
		build first 1 1000000; build second 50001 1050000`)

	interruptAfterFirst(o, o.Push(blocklistRealm, "first"), 3)
	require.Contains(t, blocklistPage(o, ""), "not complete:** it lacks 5 pieces")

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
	network := newStandIn(t, o.Node.Node)
	network.onEval("EncodePiece(1,", sync.OnceFunc(func() { o.Node.MustCall(blocklistRealm, "Add", late...) }))
	o.Run(strings.Replace(o.Pull(blocklistRealm, "list"), o.Node.Remote, network.url, 1))
	require.True(t, want.Equal(must(bloom.Decode(o.BytesOf("pulled")))))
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
	require.Contains(t, o.Run(o.Push(blocklistRealm, "first")), "equals the file already")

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
	const named = "-func LoadPiece -variable "
	o.Run("gnosketch build bloom -capacity 100 -o list - <<<alice; gnosketch build bloom -capacity 100 -seed 1 -o seeded - <<<alice")

	before := must(o.Node.Balance(t.Context()))
	for command, want := range map[string]string{
		o.Push("r/test/deep", "list"):               "a realm's whole path",
		o.Push(deep+"er", "list"):                   "has no realm at",
		o.Push(closed, "list"):                      "lacks the function",
		o.Push(guarded, "list"):                     "nothing was paid: only the owner",
		o.Push(guarded, "seeded"):                   "another shape",
		o.Push(refusing, "list"):                    "LoadPiece returned an error",
		o.Push(guarded, "-func Fill list"):          "lacks the function that takes a bloom: func Fill(",
		o.Push(twins, "-variable other list"):       "other has another shape",
		o.Push(deep, "-variable state list"):        "state is not a bloom",
		o.Push(deep, "-variable backup list"):       "could take this bloom: backup, state.list\nGive both",
		o.Push(twins, "list"):                       "could take this bloom: live, next\n",
		o.Push(twins, named+"next -yes=false list"): "not confirmed",
	} {
		assert.Contains(t, o.Fail(command), want)
	}
	require.Contains(t, o.Run(o.Push(twins, named+"next -dry-run list")), "Nothing was sent")
	require.Equal(t, before, must(o.Node.Balance(t.Context())))

	plan := o.Run(o.Push(deep, named+"state.list list")) // which backup holds already
	var fees, deposits float64
	must(fmt.Sscanf(plan[strings.Index(plan, "Fees"):], "Fees about %f GNOT, deposits about %f", &fees, &deposits))
	require.InDelta(t, 1e6*(fees+deposits), before-must(o.Node.Balance(t.Context())), 2000)
	o.Run(o.Pull(deep, "state.list") + "; cmp list pulled")

	require.Contains(t, o.Run(o.Push(shelved, named+"'lists[0]' list")), "lists[0] now equals the file")
	require.Contains(t, o.Fail(o.Push(twins, named+"live list")), "but live did not change")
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
	assert.Contains(t, o.Fail(o.Push(path, "-variable old pulled")), "old gives no pieces")
	status, _ := o.Status(path, "old")
	assert.Subset(t, status["old"], map[string]any{"hash": "sha256", "estimated_keys": 1.0})
	o.Run("gnosketch build bloom -capacity 100 -o list - <<<bob")
	assert.Contains(t, o.Run(o.Push(path, "list")), "list now equals the file")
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
	plan := must(realm.NewPlan(t.Context(), must(o.Node.Terms(t.Context(), std.GasPrice{})), live.Request{Kind: "bloom", Data: o.BytesOf("list")}))
	var output strings.Builder
	require.NoError(t, plan.Execute(t.Context(), &output))
	require.Contains(t, output.String(), "sent 2 of 2")
	o.Run(o.Pull(path, "list") + "; cmp list pulled")

	// This is how a plan finds the chain when an interrupted transaction lands late.
	before := must(o.Node.Balance(t.Context()))
	require.ErrorContains(t, plan.Execute(t.Context(), io.Discard), "an earlier transaction has brought this")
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

	require.Regexp(t, `about 0 of its 0 keys would go, and (99\d|1,00\d) would come`, o.Run(o.Push(blocklistRealm, "first")))
	require.Regexp(t, `about (7[5-9]|8[0-5]) of its \S+ keys would go, and (9\d|10\d) would come`, o.Run(o.Push(blocklistRealm, "amended")))

	// A longer list can still drop keys.
	require.Regexp(t, `(?s)about 1[12]\d of its \S+ keys would go.*over a tenth.*-allow-drop`, o.Fail(o.Push(blocklistRealm, "other")))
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
	push := o.Push(path, "-remote "+proxy.URL+` -variable 'lists.Get("k")' list`)

	require.Contains(t, o.Fail(o.Push(path, "list")), "found no bloom to compare the pieces with")
	patience.Store(2000) // under one page
	require.Regexp(t, "nothing was paid: .*the uplink may be too slow", o.Fail(push))
	patience.Store(20_000)
	require.Regexp(t, `(?s)cut finer.*sent 1 of \d+.*now equals the file`, o.Run(push))
	o.Run(o.Pull(path, `lists.Get("k")`) + "; cmp list pulled")
}
