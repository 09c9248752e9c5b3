// Package rootdrop is an airdrop that stores only the Merkle root of its list, and
// a set of who has claimed. A row of the list is "ADDRESS,AMOUNT".
package rootdrop

import (
	"chain"
	"chain/banker"
	"crypto/merkle"
	"strconv"

	"gno.land/p/sketch/keyset/v0"
)

var (
	root    string
	rows    int
	claimed = keyset.New()
	owner   address
)

func init(cur realm) { owner = cur.Previous().Address() }

// SetRoot replaces the list with one of that many rows.
func SetRoot(cur realm, hash []byte, count int) {
	if cur.Previous().Address() != owner {
		panic("owner only")
	}
	root, rows = string(hash), count
}

// Claim pays the caller, once. The proof is the hashes beside its row's path to the root.
func Claim(cur realm, row int, amount int64, proof []byte) {
	caller := cur.Previous().Address()
	leaf := caller.String() + "," + strconv.FormatInt(amount, 10)
	if !merkle.VerifySimpleProof([]byte(root), []byte(leaf), row, rows, proof) {
		panic("not on the list")
	}
	if !claimed.Add(caller.String()) {
		panic("claimed already")
	}
	banker.NewBanker(banker.BankerTypeRealmSend, cur).SendCoins(cur.Address(), caller, chain.Coins{{"ugnot", amount}})
}

// Close frees the data that the owner paid for.
func Close(cur realm) {
	if cur.Previous().Address() != owner {
		panic("owner only")
	}
	root, rows = "", 0
}
