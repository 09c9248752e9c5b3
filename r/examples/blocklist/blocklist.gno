// Package blocklist is a list that its owner builds off chain and replaces,
// piece by piece, while it is in use. A key that is on both the old list and the
// new one is blocked throughout.
//
// A listed key is always blocked. Any other is blocked by mistake at the filter's
// false-positive rate, so a blocked user needs some way to appeal.
package blocklist

import (
	"strings"

	"gno.land/p/sketch/addrkey/v0"
	"gno.land/p/sketch/bloom/v0"
)

// Give the same two numbers to gnosketch build.
const (
	capacity = 10000
	fpr      = 0.0001
)

const maxPieces = 512 // no filter has more pages

var (
	list  = bloom.MustNew(capacity, fpr)
	owner address

	awaited string // a character for each piece of the latest upload: 1 until it arrives, then 0
	missing int    // the 1s in awaited
)

func init(cur realm) { owner = cur.Previous().Address() }

// IsBlocked reports whether key may be on the list. False is certain once no piece is missing.
func IsBlocked(key string) bool { return list.Contains(respelled(key)) }

// IsBlockedAsSpelled is IsBlocked for an address that came from cur.Previous. That
// needs no respelling, so this takes less gas.
func IsBlockedAsSpelled(key string) bool { return list.Contains(key) }

// Add blocks keys at once. They stay until an upload that lacks them.
func Add(cur realm, keys ...string) {
	assertOwner(cur.Previous().Address())
	for _, key := range keys {
		list.Add(respelled(key))
	}
}

// LoadPiece replaces piece i of n. Unless ExpectPieces says otherwise, an upload
// is complete once all n have arrived, in any order.
func LoadPiece(cur realm, i, n int, data []byte) {
	assertOwner(cur.Previous().Address())
	if n > maxPieces {
		panic("an upload has at most 512 pieces")
	}
	if err := list.LoadPiece(i, n, data); err != nil {
		panic(err)
	}
	if missing == 0 || len(awaited) != n {
		awaited, missing = strings.Repeat("1", n), n
	}
	if awaited[i] == '1' {
		awaited, missing = awaited[:i]+"0"+awaited[i+1:], missing-1
	}
}

// ExpectPieces starts an upload that leaves out the pieces which the list has
// already. For example, "011" awaits pieces 1 and 2 of 3.
func ExpectPieces(cur realm, pieces string) {
	assertOwner(cur.Previous().Address())
	if pieces == "" || len(pieces) > maxPieces || strings.Trim(pieces, "01") != "" {
		panic("give a 1 for each piece that will come and a 0 for each other, at most 512 in all")
	}
	awaited, missing = pieces, strings.Count(pieces, "1")
}

// MissingPieces returns how many pieces the latest upload still lacks.
func MissingPieces() int { return missing }

// respelled writes an address as cur.Previous and gnosketch build do, and leaves any
// other key alone. An account has other valid spellings, such as in capitals, and a
// blocked one must not pass under those.
func respelled(key string) string {
	if len(key) != 40 { // lower-casing a long key is dear
		return key
	}
	if account, err := addrkey.Parse(strings.ToLower(key)); err == nil {
		return account
	}
	return key
}

func assertOwner(caller address) {
	if caller != owner {
		panic("only the owner may change the list")
	}
}
