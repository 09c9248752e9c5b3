package realms

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/dev/bench"
	"gnosketch/dev/lab"
	"gnosketch/internal/chain"
	"gnosketch/internal/replay"
	"gnosketch/tests/harness"
)

func TestPagesAndEventAreCheap(t *testing.T) {
	t.Parallel()
	node := bench.Bench{Lab: harness.NewLab(t)}
	for _, page := range node.WorstPages() {
		assert.Less(t, page.Gas, int64(chain.BlockGas/10), page.Name)
	}
	with, without := node.EventGas()
	assert.True(t, without < with && (with-without)*20 < with, "%d with the event, %d without", with, without)
}

func TestDemoStorageStopsGrowing(t *testing.T) {
	t.Parallel()
	node := harness.NewLab(t)
	node.Deploy(node.Package("sketchdemo"))
	add := func(seed uint64) int64 {
		keys := lab.Addresses(seed, replay.MaxBatch)
		for i, key := range keys {
			keys[i] = strings.Repeat(key, 4)[:128]
		}
		return node.MustCall(replay.Realm, "AddMany", keys...).Bytes
	}
	require.Less(t, add(0)+add(1)+add(2), int64(48_000)) // these fill the table
	for seed := range uint64(10) {
		require.Zero(t, add(3+seed))
	}
}
