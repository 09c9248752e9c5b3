// Package airdrop pays each address on a list once. Its owner builds the list off
// chain, uploads it in pieces, and then sends coins to the realm's address.
//
// Who has been paid is kept apart from the list. If a claim took its address off
// the list instead, the next upload would put it back, and it would be paid again.
package airdrop

import (
	"chain"
	"chain/banker"

	"gno.land/p/sketch/addrkey/v0"
	"gno.land/p/sketch/keycount/v0"
	"gno.land/p/sketch/keyset/v0"
)

var (
	amounts = keycount.New() // ugnot for each address; only the owner changes it
	claimed = keyset.New()   // only claims change it

	owner   address
	pkgPath string
)

func init(cur realm) { owner, pkgPath = cur.Previous().Address(), cur.PkgPath() }

// Claim pays the caller its amount, and returns that in ugnot.
func Claim(cur realm) int64 {
	caller := cur.Previous().Address()
	if !claimed.Add(caller.String()) { // a panic below undoes this
		panic("this address has claimed already")
	}
	amount := amounts.Get(caller.String())
	if amount == 0 {
		panic("this address is not on the list")
	}
	if amount > funds() {
		panic("the airdrop lacks the funds for this claim; try again when its owner has sent more")
	}
	banker.NewBanker(banker.BankerTypeRealmSend, cur).SendCoins(cur.Address(), caller, chain.Coins{{"ugnot", amount}})
	return amount
}

// Claimable returns the ugnot that who has yet to claim.
func Claimable(who address) int64 {
	if key := addrkey.MustParse(who.String()); !claimed.Contains(key) {
		return amounts.Get(key)
	}
	return 0
}

// LoadPiece replaces piece i of n of the list. It is what gnosketch push calls.
func LoadPiece(cur realm, i, n int, data []byte) {
	assertOwner(cur.Previous().Address())
	if err := amounts.LoadPiece(i, n, data); err != nil {
		panic(err)
	}
}

// Close gives the owner the unclaimed coins. It also empties the list, which
// refunds the deposit for it.
func Close(cur realm) {
	assertOwner(cur.Previous().Address())
	amounts.Reset()
	if left := funds(); left > 0 {
		banker.NewBanker(banker.BankerTypeRealmSend, cur).SendCoins(cur.Address(), owner, chain.Coins{{"ugnot", left}})
	}
}

func funds() int64 {
	return banker.NewReadonlyBanker().GetCoin(chain.PackageAddress(pkgPath), "ugnot")
}

func assertOwner(caller address) {
	if caller != owner {
		panic("only the owner may do this")
	}
}
