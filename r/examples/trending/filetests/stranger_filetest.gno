// PKGPATH: gno.land/r/test/stranger
package stranger

import "gno.land/r/sketch/examples/trending"

func main(cur realm) {
	println(revive(func() { trending.Vote(cross(cur), "Spam") }))
	println(revive(func() { trending.Ban(cross(cur), "rival") }))
	println(revive(func() { trending.Unban(cross(cur), "spam") }))
}

// Output:
// a tag must be 1 to 32 lower-case letters, digits or hyphens
// only the moderator may do this
// only the moderator may do this
