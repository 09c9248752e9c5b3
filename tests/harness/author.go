package harness

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// Author is a user with a key of their own, and a node to deploy to.
type Author struct {
	User
	Node    *chain.Node
	Address string
}

func NewAuthor(t *testing.T, options chain.Options) Author {
	a := Author{User: NewUser(t), Node: StartNode(t, options)}
	a.Address = regexp.MustCompile(`g1\w{38}`).FindString(a.Run(`printf 'secret\nsecret\n' | gnokey add -insecure-password-stdin me`))
	return a
}

func (a Author) Fund(amount int64) {
	require.NoError(a.T, a.Node.Fund(a.T.Context(), crypto.MustAddressFromString(a.Address), amount))
}

func (a Author) Balance() int64 {
	coins, _, err := a.Node.QueryBalance(crypto.MustAddressFromString(a.Address))
	require.NoError(a.T, err)
	return coins.AmountOf("ugnot")
}

// Deploy is the command, with its answers on standard input.
func (a Author) Deploy(answers, arguments string) string {
	return "printf '" + answers + "' | gnosketch deploy -key me -remote " + a.Node.Remote + " -chainid dev -insecure-password-stdin " + arguments
}

func (a Author) Gnokey(arguments string) string {
	return a.Run("echo secret | gnokey maketx " + arguments + " -remote " + a.Node.Remote +
		" -chainid dev -gas-wanted 50000000 -gas-fee 1000000ugnot -insecure-password-stdin me")
}

// WriteRealm puts a realm that imports the author's Bloom filter in a folder of its name.
func (a Author) WriteRealm(name, version, shape string) gnopkg.Package {
	realm := gnopkg.Inline("gno.land/r/"+a.Address+"/"+name, `package `+name+`
import "gno.land/p/`+a.Address+`/bloom/`+version+`"
var seen = bloom.MustNew(`+shape+`)
func Knock(cur realm, who string) bool { return seen.Add(who) }`)
	require.NoError(a.T, realm.Write(filepath.Join(a.Dir, name)))
	return realm
}

func (a Author) CallRealm(realm gnopkg.Package) {
	knock := "call -pkgpath " + realm.Path + " -func Knock -args alice"
	require.Contains(a.T, a.Gnokey(knock), "(true bool)")
	require.Contains(a.T, a.Gnokey(knock), "(false bool)")
}
