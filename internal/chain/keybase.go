package chain

import (
	"fmt"
	"os"

	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/gnolang/gno/tm2/pkg/crypto/keys"
)

// StoredKey is a Signer in a gnokey keybase. It signs once it is unlocked.
type StoredKey struct {
	keybase  keys.Keybase
	info     keys.Info
	password string
}

// OpenKey finds a key by name or address under gnokey's home folder. Its errors
// do not repeat name, in case that is a secret given by mistake.
func OpenKey(home, name string) (*StoredKey, error) {
	if _, err := os.Stat(home); err != nil { // opening a keybase would create it
		return nil, fmt.Errorf("there is no gnokey keybase; make a key with `gnokey add NAME`: %w", err)
	}
	keybase, err := keys.NewKeyBaseFromDir(home)
	if err != nil {
		return nil, err
	}
	if _, err := keybase.List(); err != nil {
		return nil, fmt.Errorf("cannot read the keybase in %s: %w", home, err)
	}
	info, err := keybase.GetByNameOrAddress(name)
	if err != nil {
		return nil, fmt.Errorf("the keybase in %s has no such key; `gnokey list` shows its names", home)
	}
	return &StoredKey{keybase: keybase, info: info}, nil
}

// Unlock asks for the key's password, unless a device holds the key.
func (k *StoredKey) Unlock(ask func() (string, error)) (err error) {
	if k.info.GetType() != keys.TypeLocal {
		return nil
	}
	if k.password, err = ask(); err != nil {
		return err
	}
	if _, err := k.Sign(nil); err != nil {
		return fmt.Errorf("cannot unlock the key, so nothing was sent: %w", err)
	}
	return nil
}

// PubKey returns the public key.
func (k *StoredKey) PubKey() crypto.PubKey { return k.info.GetPubKey() }

// Sign signs payload.
func (k *StoredKey) Sign(payload []byte) ([]byte, error) {
	signature, _, err := k.keybase.Sign(k.info.GetName(), k.password, payload)
	return signature, err
}
