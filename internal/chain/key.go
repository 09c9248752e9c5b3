package chain

import (
	"errors"
	"fmt"
	"os"

	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/gnolang/gno/tm2/pkg/crypto/keys"
	"github.com/zondax/hid"
)

// Key is an account's key in a gnokey keybase. It signs once it is unlocked.
type Key struct {
	keybase  keys.Keybase
	info     keys.Info
	password string
}

// OpenKey finds a key by name or address under gnokey's home folder. Its errors
// do not repeat name, in case that is a secret given by mistake.
func OpenKey(home, name string) (*Key, error) {
	if _, err := os.Stat(home); err != nil { // opening a keybase would create it
		return nil, fmt.Errorf("there is no gnokey keybase; make a key with `gnokey add NAME`: %w", err)
	}
	keybase, err := keys.NewKeyBaseFromDir(home)
	if err != nil {
		return nil, err
	}
	if _, err := keybase.List(); err != nil {
		return nil, fmt.Errorf("cannot read the keybase in %s: %w", home, explainLock(err))
	}
	info, err := keybase.GetByNameOrAddress(name)
	if isLocked(err) {
		return nil, errLocked
	}
	if err != nil {
		return nil, fmt.Errorf("the keybase in %s has no such key; `gnokey list` shows its names", home)
	}
	return &Key{keybase: keybase, info: info}, nil
}

var errLocked = errors.New("another program, such as gnokey, has locked the keybase; let it finish or end it, and try again")

// explainLock is for every use of a keybase, since each opens it anew.
func explainLock(err error) error {
	if isLocked(err) {
		return errLocked
	}
	return err
}

// MemoryKey returns an unlocked key that is stored nowhere.
func MemoryKey(private crypto.PrivKey) (*Key, error) {
	const name = "memory"
	keybase := keys.NewInMemory()
	if err := keybase.ImportPrivKey(name, private, ""); err != nil {
		return nil, err
	}
	info, err := keybase.GetByName(name)
	return &Key{keybase: keybase, info: info}, err
}

// Address returns the account's address.
func (k *Key) Address() crypto.Address { return k.info.GetAddress() }

// CanSign returns the reason, if there is one, why no password would make this key sign.
func (k *Key) CanSign() error {
	var reason string
	kind := k.info.GetType()
	switch {
	case kind == keys.TypeOffline:
		reason = "is an offline key, whose private half is not in this keybase; choose another with -key"
	case kind == keys.TypeMulti:
		reason = "is a multisig key, and gnosketch does not collect signatures; choose another with -key"
	case kind == keys.TypeLedger && !hid.Supported():
		reason = "is on a Ledger, which only a gnosketch built with cgo can reach: make install CGO_ENABLED=1"
	default:
		return nil
	}
	return fmt.Errorf("the key %q %s", k.info.GetName(), reason)
}

// Unlock asks for the key's password, unless a device holds the key.
func (k *Key) Unlock(ask func() (string, error)) (err error) {
	if k.info.GetType() != keys.TypeLocal {
		return k.CanSign()
	}
	if k.password, err = ask(); err != nil {
		return err
	}
	if _, _, err := k.keybase.Sign(k.info.GetName(), k.password, nil); err != nil {
		return fmt.Errorf("cannot unlock the key, so nothing was sent: %w", explainLock(err))
	}
	return nil
}
