package chain

import (
	"testing"

	rpcconfig "github.com/gnolang/gno/tm2/pkg/bft/rpc/config"
	rpcserver "github.com/gnolang/gno/tm2/pkg/bft/rpc/lib/server"
	"github.com/stretchr/testify/require"
)

func TestAFullMempoolIsACertainRefusal(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a node")
	}
	node, err := Start(t.Context(), Options{})
	require.NoError(t, err)
	defer node.Stop()
	node.Patience = 8 * BlockTime // for a failure to show soon

	node.node.Config().Mempool.Size = 0
	err = node.Fund(t.Context(), node.Address(), 1)
	require.ErrorContains(t, err, "nothing was charged")
	require.NotErrorAs(t, err, new(*Unconfirmed))
}

// A node raises its limit on every answer to cover a wait for a commit that is not under that limit.
func TestOurNodeKeepsADefaultNodesLimit(t *testing.T) {
	config, err := Options{}.config()
	require.NoError(t, err)
	require.Equal(t, rpcserver.DefaultConfig().WriteTimeout, answerTime)
	require.Less(t, config.TMConfig.RPC.TimeoutBroadcastTxCommit, answerTime)
	require.Greater(t, config.TMConfig.RPC.TimeoutBroadcastTxCommit, 2*rpcconfig.DefaultRPCConfig().TimeoutBroadcastTxCommit)
}
