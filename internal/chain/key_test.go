package chain

import (
	"testing"

	"github.com/gnolang/gno/tm2/pkg/crypto/keys"
	"github.com/stretchr/testify/require"
	"github.com/zondax/hid"
)

// onLedger stands in for a key that only a device can add to a keybase.
type onLedger struct{ keys.Info }

func (onLedger) GetType() keys.KeyType { return keys.TypeLedger }

func TestALedgerNeedsCgo(t *testing.T) {
	key, err := MemoryKey(TestKey())
	require.NoError(t, err)
	require.NoError(t, key.CanSign())

	key.info = onLedger{key.info}
	if hid.Supported() {
		require.NoError(t, key.CanSign())
	} else {
		require.ErrorContains(t, key.CanSign(), "CGO_ENABLED=1")
	}
}
