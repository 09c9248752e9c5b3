// Package bitmapdrop is an airdrop that stores only the Merkle root of its list, and
// a bit for each row that has been claimed. A row is "ADDRESS,AMOUNT". It must keep
// its place in every later list, or its address could claim again.
package bitmapdrop

import (
	"chain"
	"chain/banker"
	"crypto/merkle"
	"strconv"
)

var (
	root    string
	rows    int
	claimed []byte
	owner   address
)

func init(cur realm) { owner = cur.Previous().Address() }

// SetRoot replaces the list with one of that many rows.
func SetRoot(cur realm, hash []byte, count int) {
	if cur.Previous().Address() != owner {
		panic("owner only")
	}
	if count > 8*len(claimed) {
		longer := make([]byte, (count+7)/8)
		copy(longer, claimed)
		claimed = longer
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
	bit := byte(1) << uint(row%8)
	if claimed[row/8]&bit != 0 {
		panic("claimed already")
	}
	claimed[row/8] |= bit
	banker.NewBanker(banker.BankerTypeRealmSend, cur).SendCoins(cur.Address(), caller, chain.Coins{{"ugnot", amount}})
}

// Close frees the data that the owner paid for. That forgets the claims, so no list may follow.
func Close(cur realm) {
	if cur.Previous().Address() != owner {
		panic("owner only")
	}
	root, rows, claimed, owner = "", 0, nil, ""
}
