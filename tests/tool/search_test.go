package tool

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
)

// hiding holds an overfull filter in each way that a type can show, beside some that are empty.
const hiding = `package hiding
import (
	"errors"
	"gno.land/p/nt/avl/v0"
	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/keyset/v0"
)
type Shards []*bloom.Filter
type Room struct { name string; seen *bloom.Filter; next *Room; posts avl.Tree }
type Embedding struct{ *bloom.Filter }
type ID int8
type Deep [][][][][][][]*bloom.Filter // a node gives only 8 levels of a type
func empty() *bloom.Filter { return bloom.MustNew(2, 0.1) }
func Load(cur realm, data []byte) { set, _ = keyset.Decode(data) }
var crowded = func() *bloom.Filter { f := empty(); for i := 0; i < 60; i++ { f.Add(string(rune(i))) }; return f }()
func full() *bloom.Filter { return crowded.Clone() }
var (
	parts = []*bloom.Filter{empty(), nil, full()}
	tail = parts[1:]
	week struct{ days [2]*bloom.Filter; hits [30000]int }
	byName = map[string]*bloom.Filter{"a \"b\"": full(), "": empty(), "\xff": full(), "[#0]": full()}
	byYear = map[uint16]*bloom.Filter{2027: full()}
	keys = map[string]*bloom.Filter{"k": full()}
	x = full()
	shards = Shards{full()}
	rooms = map[string]*Room{"lobby": {seen: full()}, "shut": nil}
	byHash = map[[32]byte]*bloom.Filter{{1}: empty(), {2}: full()}
	byOffset = map[int32]*bloom.Filter{-5: full()}
	byID = map[ID]Room{-1: {seen: full()}}
	byOwner = map[address]bloom.Filter{"g1": *full()}
	nested = map[float64]map[any]*Shards{0.5: {int32(1): {empty()}, "1": {nil, full()}}}
	embedding = Embedding{full()}
	boxed any = Shards{full()}

	set *keyset.Set
	numbers = make([]int, 5000)
	errShut = errors.New("shut")
	tree avl.Tree
	anything = []any{1}
	deep = Deep{{{{{{{full()}}}}}}}
	hook = func() bool { return true }
)
func init() { week.days[1] = full(); rooms["lobby"].next = rooms["lobby"] }
`

// unreachable has filters where status cannot look.
const unreachable = `package unreachable
import (
	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/test/guard"
)
var (
	plain = bloom.MustNew(2, 0.1)
	many [100]struct{ seen *bloom.Filter; a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t func() } // 22 places each
	guarded = guard.New()
	boxed any = []*bloom.Filter{plain}
	inKeys = map[*bloom.Filter]bool{plain: true}
	counted = guard.NewCounter()
)
func init() { many[0].seen, many[99].seen = plain, plain }`

const guard = `package guard
import (
	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/hyperloglog/v0"
)
type Guard struct{ seen *bloom.Filter }
func New() *Guard { return &Guard{bloom.MustNew(2, 0.1)} }
func (g *Guard) Filter() *bloom.Filter { return g.seen }
type Counter struct{ distinct *hyperloglog.Sketch }
func NewCounter() *Counter { return &Counter{hyperloglog.MustNew(8)} }`

func TestStatusSearchesByType(t *testing.T) {
	t.Parallel()
	o := harness.NewOwner(t)
	realm := gnopkg.Inline("gno.land/r/test/hiding", hiding)
	o.Node.Deploy(realm)
	command := func(remote, realm, variables string) string {
		return fmt.Sprintf("gnosketch status -remote %s -realm %s %s", remote, realm, variables)
	}

	t.Run("it finds each filter that a type shows", func(t *testing.T) {
		o.T = t
		status, healthy := o.Status(realm.Path, "")
		assert.False(t, healthy)
		overfull := map[bool][]string{}
		for name, facts := range status {
			overfull[facts["overfull"] == true] = append(overfull[facts["overfull"] == true], name)
		}
		assert.ElementsMatch(t, []string{"parts[0]", `byName[""]`, "byHash[#0]", "(*nested[#0][#0])[0]"}, overfull[false])
		assert.ElementsMatch(t, []string{
			"crowded", "parts[2]", "tail[1]", "week.days[1]", `byName["a \"b\""]`, "byName[#2]", "byName[#3]", "byYear[2027]", `keys["k"]`, "x", "shards[0]",
			`rooms["lobby"].seen`, "byHash[#1]", "byOffset[-5]", "byID[-1].seen", `byOwner["g1"]`, "(*nested[#0][#1])[1]", "embedding.Filter", "boxed.(Shards)[0]",
		}, overfull[true])
	})

	t.Run("it names the variables whose types do not tell", func(t *testing.T) {
		o.T = t
		output := o.Fail(command(o.Node.Remote, realm.Path, ""))
		assert.Contains(t, output, "cannot look, in: rooms, byID, nested, tree, anything, deep, hook\n")
		assert.NotContains(t, output, "not checked")
		assert.Contains(t, o.Run(command(o.Node.Remote, realm.Path, "'parts[0]' tree 2>&1")), "cannot look, in: tree\n")
	})

	t.Run("a user can give a position", func(t *testing.T) {
		o.T = t
		status, healthy := o.Status(realm.Path, "'byHash[#0]' '(*nested[#0][#0])'")
		assert.True(t, healthy)
		assert.Len(t, status, 2)
		o.Run(o.Pull(realm.Path, "byHash[#1]") + "; mv pulled first; " + o.Pull(realm.Path, "crowded") + "; cmp first pulled")
		assert.Contains(t, o.Fail(command(o.Node.Remote, realm.Path, "'byHash[#2]'")), "no such item")
	})

	t.Run("odd maps are not in the way of push", func(t *testing.T) {
		o.T = t
		assert.Regexp(t, `(?s)cannot search all of .*tree.*\n  -variable set\n`, o.Fail("echo alice | gnosketch build keyset -o set -; "+o.Push(realm.Path, "set")))
		o.Run(o.Push(realm.Path, "-variable set set"))
		status, _ := o.Status(realm.Path, "set")
		assert.Equal(t, 1.0, status["set"]["keys"])
	})

	t.Run("it asks for the variables where the node cannot list them", func(t *testing.T) {
		o.T = t
		realm := gnopkg.Inline("gno.land/r/test/local", `package local
import "gno.land/p/sketch/keyset/v0"
var set, last = keyset.New(), any(nil)
func Note(cur realm) { type event struct{ n int }; last = event{1} }`)
		o.Node.Deploy(realm)
		o.Node.MustCall(realm.Path, "Note")
		assert.Contains(t, o.Fail(command(o.Node.Remote, realm.Path, "")), "cannot list this realm's variables, so name them")
		assert.Contains(t, o.Run(command(o.Node.Remote, realm.Path, "set")), "keyset")
	})

	t.Run("it fails if a filter may lie where it cannot look", func(t *testing.T) {
		o.T = t
		library, realm := gnopkg.Inline("gno.land/p/test/guard", guard), gnopkg.Inline("gno.land/r/test/unreachable", unreachable)
		o.Node.Known = append(o.Node.Known, library)
		o.Node.Deploy(realm)
		output := o.Fail(command(o.Node.Remote, realm.Path, ""))
		assert.Regexp(t, `(?s)variable: +plain\n.*variable: +many\[0\].seen\n`, output)
		assert.Contains(t, output, "many may hold a filter that was not checked: the search ends after 2000 ")
		for _, variable := range []string{"guarded", "boxed", "inKeys"} {
			assert.Contains(t, output, variable+" may hold a filter that was not checked")
		}
		status, healthy := o.Status(realm.Path, "'many[90:]' 'guarded.Filter()' counted")
		assert.True(t, healthy, "only a filter can be overfull")
		assert.ElementsMatch(t, []string{"many[90:][9].seen", "guarded.Filter()"}, slices.Collect(maps.Keys(status)))
	})

	t.Run("it stops at the first query that gets no answer", func(t *testing.T) {
		o.T = t
		s := newStandIn(t, o.Node.Node)
		for from, variables := range map[string]string{"vm/qtype_json": "", "vm/qobject_json": "parts"} { // in the search, and in describing
			var lost atomic.Int32
			s.on(func(call *rpcCall) {
				if lost.Load() > 0 || call.Path == from {
					lost.Add(1)
					call.fail(http.StatusGatewayTimeout)
				}
			})
			output := o.Fail(command(s.url, realm.Path, variables))
			assert.Contains(t, output, "did not answer")
			assert.EqualValues(t, 1, lost.Load(), from)
		}
	})

	t.Run("a field that it cannot find is an error", func(t *testing.T) {
		o.T = t
		packages := harness.PackagesOfRelease(t, "0.3.0")
		for _, p := range packages {
			for name, body := range p.Files {
				if strings.Contains(p.Path, "/bloom/window/") {
					p.Files[name] = strings.NewReplacer("half", "halved").Replace(body)
				}
			}
		}
		realm := gnopkg.Inline("gno.land/r/test/renamed", "package renamed\nimport \"gno.land/p/released/bloom/window/v7\"\nvar lately = window.MustNew(9, 0.1, 9)")
		must(o.Node.Install(t.Context(), packages, realm))
		require.Contains(t, o.Fail(command(o.Node.Remote, realm.Path, "")), `cannot read lately: it stores no field "half"`)
	})
}
