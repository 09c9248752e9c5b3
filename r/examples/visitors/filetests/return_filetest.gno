// PKGPATH: gno.land/r/test/guest
package guest

import (
	"testing"

	"gno.land/r/sketch/examples/visitors"
)

func main(cur realm) {
	visitors.Visit(cross(cur))
	testing.SkipHeights(50_000)
	visitors.Visit(cross(cur))
	visitors.Visit(cross(cur))
	testing.SetRealm(testing.NewUserRealm("g1jg8mtutu9khhfwc4nxmuhcpftf0pajdhfvsqf5"))
	visitors.Visit(cross(cur))
	println(visitors.Render(""))
}

// Output:
// # Unique visitors
//
// This realm counts the different addresses that call [Visit](/r/sketch/examples/visitors$help&func=Visit), and stores none of them.
//
// - In all: **2 visitors**
// - In the last seven days: **2 visitors**
//
// ## By day
//
// - Today: 2 visitors
// - Yesterday: 0 visitors
// - 2 days ago: 1 visitor
// - 3 days ago: 0 visitors
// - 4 days ago: 0 visitors
// - 5 days ago: 0 visitors
// - 6 days ago: 0 visitors
//
// Each count is an estimate, usually within 1.6%. An address that came on several days counts once in the week. A day is 25000 blocks, and does not start at midnight.
//
// ---
//
// An example of [hyperloglog](/p/sketch/hyperloglog/v0) · [Source](/r/sketch/examples/visitors$source&file=visitors.gno)
