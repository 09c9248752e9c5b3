// PKGPATH: gno.land/r/test/flood
package flood

import (
	"strconv"
	"testing"

	"gno.land/r/sketch/examples/dedupe"
)

// One sender cannot fill the filter, even from a new address for each message.
func main(cur realm) {
	for i := 0; i < 100; i++ {
		sub := cur.Sub(strconv.Itoa(i))
		dedupe.Submit(cross(sub), strconv.Itoa(i), "")
	}
	println(revive(func() { dedupe.Submit(cross(cur), "one more", "") }))
	testing.SetRealm(testing.NewUserRealm("g1jg8mtutu9khhfwc4nxmuhcpftf0pajdhfvsqf5"))
	dedupe.Submit(cross(cur), "1", "from another sender")
	println(dedupe.Render(""))
}

// Output:
// too many messages from this sender; blocks to wait, at about 3.5 s each: 250
// # Dedupe
//
// [Submit](/r/sketch/examples/dedupe$help&func=Submit) takes a message with an id, and refuses that id from the same sender for at least 25000 blocks, about a day. A sender can submit 100 messages at once, and earns as many back in that time.
//
// Messages accepted: 101. The filter has room.
//
// ---
//
// An example of [bloom/window](/p/sketch/bloom/window/v0) and [throttle](/p/sketch/throttle/v0) · [Source](/r/sketch/examples/dedupe$source&file=dedupe.gno)
