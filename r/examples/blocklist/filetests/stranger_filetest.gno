// PKGPATH: gno.land/r/test/stranger
package stranger

import "gno.land/r/sketch/examples/blocklist"

func main(cur realm) {
	println(revive(func() { blocklist.Add(cross(cur), "rival") }))
	println(revive(func() { blocklist.LoadPiece(cross(cur), 0, 1, nil) }))
	println(revive(func() { blocklist.ExpectPieces(cross(cur), "0") }))
	println(blocklist.IsBlocked("rival"))
}

// Output:
// only the owner may change the list
// only the owner may change the list
// only the owner may change the list
// false
