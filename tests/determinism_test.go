package tests

import (
	"encoding/hex"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/std"
	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom"
	cms "gnosketch/go/countminsketch"
	topk "gnosketch/go/decaytopk"
	"gnosketch/internal/chain"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/replay"
	"gnosketch/internal/source"
)

// TestDeterminism sends real keys to two nodes, and restarts one from disk
// halfway. Both must end as the same sources do when compiled as Go.
func TestDeterminism(t *testing.T) {
	t.Parallel()
	stream := must(keyfile.Examples())
	defer stream.Close()
	var batches [][]string
	require.NoError(t, stream.Batches(replay.MaxBatch, func(keys []string) error {
		batches = append(batches, keys)
		return nil
	}))
	batches = batches[:20]

	ctx, dir, project := t.Context(), t.TempDir(), must(source.Project(source.Namespace))
	nodes := []*chain.Node{must(chain.Start(ctx, chain.Options{})), must(chain.Start(ctx, chain.Options{Dir: dir}))}
	defer func() {
		nodes[0].Stop()
		nodes[1].Stop()
	}()

	// A node makes two blocks at its start and two for a transaction, and then
	// rests. Waiting for that keeps heights from depending on timing.
	height := int64(2)
	rest := func(node *chain.Node) {
		committed := func() bool { return must(node.RPCClient.ABCIInfo(ctx)).Response.LastBlockHeight == height }
		require.Eventually(t, committed, time.Minute, time.Millisecond)
	}
	send := func(msg std.Msg) chain.Receipt {
		tx := must(nodes[0].Sign(ctx, chain.Unlimited, msg))
		var receipts []chain.Receipt
		for _, node := range nodes {
			rest(node)
			receipts = append(receipts, must(node.Broadcast(ctx, tx)))
		}
		height += 2
		rest(nodes[0])
		rest(nodes[1])
		require.Equal(t, receipts[0], receipts[1], "gas, bytes, height and events")
		return receipts[0]
	}
	demo := project[slices.IndexFunc(project, func(p source.Package) bool { return p.Path == replay.Realm })]
	for _, p := range must(source.WithImports(project, demo)) {
		send(nodes[0].AddPackage(p, 100_000_000))
	}

	// The demo's configuration.
	sketch, filter, table := cms.NewDefault(), must(bloom.New(20_000, 0.01)), must(topk.New(32, 1000))
	for i, keys := range batches {
		if i == len(batches)/2 {
			require.NoError(t, nodes[1].Stop())
			nodes[1] = must(chain.Start(ctx, chain.Options{Dir: dir}))
		}
		receipt := send(vm.NewMsgCall(nodes[0].Address(), nil, replay.Realm, "AddMany", keys))
		for _, key := range keys {
			sketch.Add(key)
			filter.Add(key)
			must(table.Add(key, receipt.Height))
		}
	}

	for variable, native := range map[string][]byte{"counts": sketch.Encode(), "seen": filter.Encode(), "trending": table.Encode()} {
		for _, node := range nodes {
			answer := must(node.Ask("vm/qeval", replay.Realm+".string("+variable+".Encode())"))
			require.Equal(t, hex.EncodeToString(native), hex.EncodeToString([]byte(must(strconv.Unquote(answer[1:len(answer)-len(" string)")])))), variable)
		}
	}
	for _, page := range []string{"", "key?k=strings", "rows", "collisions", "playground", "planner"} {
		require.Equal(t, must(nodes[0].Ask("vm/qrender", replay.Realm+":"+page)), must(nodes[1].Ask("vm/qrender", replay.Realm+":"+page)), page)
	}
}
