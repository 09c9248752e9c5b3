package chain

import (
	"testing"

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
