package packages

import (
	"encoding/hex"
	"strconv"
	"testing"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/std"
	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom"
	cms "gnosketch/go/countminsketch"
	topk "gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/go/throttle"
	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/replay"
	"gnosketch/tests/harness"
)

// everything feeds each structure. It takes the height as an argument, because two
// nodes need not put a transaction in the same block.
var everything = gnopkg.Inline("gno.land/r/test/everything", `package everything

import (
	"strconv"

	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/countminsketch/v0"
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/hyperloglog/v0"
	"gno.land/p/sketch/keycount/v0"
	"gno.land/p/sketch/keyset/v0"
	"gno.land/p/sketch/throttle/v0"
)

var (
	counts   = countminsketch.NewDefault()
	seen     = bloom.MustNew(20_000, 0.01)
	trending = decaytopk.MustNew(32, 100)
	distinct = hyperloglog.NewDefault()
	limiter  = throttle.MustNew(16, 3, 50)
	set      = keyset.New()
	tallies  = keycount.New()
)

// Toggle adds each of these keys to the exact structures, or removes it if it is there.
func Toggle(cur realm, height int64, from, to int) {
	for ; from < to; from++ {
		if key := strconv.Itoa(from); set.Add(key) {
			limiter.AllowN(key, 3, height)
			tallies.AddN(key, 1+height)
		} else {
			set.Remove(key)
			tallies.Set(key, 0)
		}
	}
}

func Add(cur realm, height int64, keys ...string) (answers string) {
	for _, key := range keys {
		counts.Add(key)
		seen.Add(key)
		trending.Add(key, height)
		distinct.Add(key)
		tallies.Add(key)
		if limiter.Allow(key, height) {
			answers += "+"
		}
		answers += strconv.FormatInt(limiter.RetryAfter(key, 1, height), 10) + " "
	}
	return answers + strconv.FormatInt(distinct.Count(), 10)
}`)

func requireEncoding(t *testing.T, node *chain.Node, realm, variable string, want []byte) {
	require.Equal(t, hex.EncodeToString(want), hex.EncodeToString(harness.EncodingOf(node, realm, variable)), "%s in %s", variable, realm)
}

// TestDeterminism sends real keys to two nodes, and restarts one from disk
// halfway. Both must charge the same, and end as the same sources do when
// compiled as Go.
func TestDeterminism(t *testing.T) {
	t.Parallel()
	harness.Slow(t)
	stream := must(keyfile.Examples())
	defer stream.Close()
	var batches [][]string
	require.NoError(t, stream.Batches(replay.MaxBatch, func(keys []string) error {
		batches = append(batches, keys)
		return nil
	}))
	batches = batches[:12]

	ctx, dir, project := t.Context(), t.TempDir(), must(gnopkg.Project(gnopkg.Namespace))
	nodes := []*chain.Node{must(chain.Start(ctx, chain.Options{})), must(chain.Start(ctx, chain.Options{Dir: dir}))}
	defer func() {
		nodes[0].Stop()
		nodes[1].Stop()
	}()
	demo, _ := gnopkg.Find(project, replay.Realm)
	var demoTables []*topk.Table // the demo's table goes by its own node's heights
	for _, node := range nodes {
		must(node.Install(ctx, project, everything, demo))
		demoTables = append(demoTables, must(topk.Decode(harness.EncodingOf(node, replay.Realm, "trending"))))
	}

	counts, seen, trending := cms.NewDefault(), bloom.MustNew(20_000, 0.01), topk.MustNew(32, 100)
	distinct, limiter, set, tallies := hyperloglog.NewDefault(), throttle.MustNew(16, 3, 50), keyset.New(), keycount.New()
	sendToBoth := func(function string, height int64, arguments ...string) chain.Receipt {
		arguments = append([]string{strconv.FormatInt(height, 10)}, arguments...)
		call := vm.NewMsgCall(nodes[0].Address(), nil, everything.Path, function, arguments)
		tx := must(nodes[0].Sign(ctx, std.Tx{Msgs: []std.Msg{call}, Fee: chain.Unlimited}))
		first, second := must(nodes[0].Broadcast(ctx, tx)), must(nodes[1].Broadcast(ctx, tx))
		second.Height = first.Height
		require.Equal(t, first, second, "gas, bytes, result and events")
		return first
	}
	for i, keys := range batches {
		if i == len(batches)/2 {
			require.NoError(t, nodes[1].Stop())
			nodes[1] = must(chain.Start(ctx, chain.Options{Dir: dir}))
		}
		height, answers := int64(20*i), ""
		for _, key := range keys {
			counts.Add(key)
			seen.Add(key)
			must(trending.Add(key, height))
			distinct.Add(key)
			must(tallies.Add(key))
			if limiter.Allow(key, height) {
				answers += "+"
			}
			answers += strconv.FormatInt(limiter.RetryAfter(key, 1, height), 10) + " "
		}

		require.Contains(t, sendToBoth("Add", height, keys...).Result, strconv.Quote(answers+strconv.FormatInt(distinct.Count(), 10)))

		// Before the restart the trees grow to two levels of branches, and after it the set shrinks to a leaf.
		from, to := i%6*700, i%6*700+700-i/6*10
		sendToBoth("Toggle", height, strconv.Itoa(from), strconv.Itoa(to))
		for ; from < to; from++ {
			if key := strconv.Itoa(from); set.Add(key) {
				limiter.AllowN(key, 3, height)
				must(tallies.AddN(key, 1+height))
			} else {
				set.Remove(key)
				require.NoError(t, tallies.Set(key, 0))
			}
		}

		for n, node := range nodes {
			receipt := must(node.Call(ctx, replay.Realm, "AddMany", keys[:10]...))
			for _, key := range keys[:10] {
				must(demoTables[n].Add(key, receipt.Height))
			}
		}
	}

	for n, node := range nodes {
		for variable, native := range map[string][]byte{
			"counts": counts.Encode(), "seen": seen.Encode(), "trending": trending.Encode(), "distinct": distinct.Encode(),
			"limiter": limiter.Encode(), "set": set.Encode(), "tallies": tallies.Encode(),
		} {
			requireEncoding(t, node, everything.Path, variable, native)
		}
		requireEncoding(t, node, replay.Realm, "trending", demoTables[n].Encode())
	}
	require.Positive(t, limiter.Overflows(), "the limiter never had to grow")
	for _, variable := range []string{"counts", "seen", "distinct"} {
		requireEncoding(t, nodes[1], replay.Realm, variable, harness.EncodingOf(nodes[0], replay.Realm, variable))
	}
	for _, page := range []string{"playground", "planner"} { // the others show heights
		require.Equal(t, must(nodes[0].Ask("vm/qrender", replay.Realm+":"+page)), must(nodes[1].Ask("vm/qrender", replay.Realm+":"+page)), page)
	}
}
