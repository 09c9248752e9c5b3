// Package listdrop is an airdrop that stores its whole list. It has no more
// functions than its rivals, rootdrop and bitmapdrop, since each takes a deposit.
package listdrop

import (
	"chain"
	"chain/banker"

	"gno.land/p/sketch/keycount/v0"
	"gno.land/p/sketch/keyset/v0"
)

var (
	amounts = keycount.New()
	claimed = keyset.New()
	owner   address
)

func init(cur realm) { owner = cur.Previous().Address() }

// LoadPiece replaces piece i of n of the list.
func LoadPiece(cur realm, i, n int, data []byte) {
	if cur.Previous().Address() != owner {
		panic("owner only")
	}
	if err := amounts.LoadPiece(i, n, data); err != nil {
		panic(err)
	}
}

// Claim pays the caller, once.
func Claim(cur realm) {
	caller := cur.Previous().Address()
	amount := amounts.Get(caller.String())
	if amount == 0 {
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
	amounts.Reset()
}
