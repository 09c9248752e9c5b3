package chain

import (
	"path/filepath"
	"testing"

	"github.com/gnolang/gno/tm2/pkg/crypto/keys"
	"github.com/gnolang/gno/tm2/pkg/db"
	"github.com/gnolang/gno/tm2/pkg/std"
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

func TestALockedKeybaseIsNamedAsTheCause(t *testing.T) {
	home := t.TempDir()
	keybase, err := keys.NewKeyBaseFromDir(home)
	require.NoError(t, err)
	require.NoError(t, keybase.ImportPrivKey("me", TestKey(), "secret"))
	key, err := OpenKey(home, "me")
	require.NoError(t, err)

	other, err := db.NewDB("keys", db.GoLevelDBBackend, filepath.Join(home, "data"))
	require.NoError(t, err)
	defer other.Close()
	_, err = OpenKey(home, "me")
	require.ErrorIs(t, err, errLocked)
	require.ErrorIs(t, key.Unlock(func() (string, error) { return "secret", nil }), errLocked)
	client, err := Dial("127.0.0.1:1", LocalID, key) // it fails before any request
	require.NoError(t, err)
	_, err = client.Sign(t.Context(), std.Tx{})
	require.ErrorIs(t, err, errLocked)
}
