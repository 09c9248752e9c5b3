// PKGPATH: gno.land/r/test/reuse
package reuse

import (
	"testing"

	"gno.land/r/sketch/examples/dedupe"
)

func main(cur realm) {
	dedupe.Submit(cross(cur), "1", "hello")
	testing.SetRealm(testing.NewUserRealm("g1jg8mtutu9khhfwc4nxmuhcpftf0pajdhfvsqf5"))
	dedupe.Submit(cross(cur), "1", "from another sender")
	testing.SkipHeights(50_000)
	dedupe.Submit(cross(cur), "1", "after the window")
}

// Events:
// [
//   {
//     "type": "Message",
//     "attrs": [
//       {
//         "key": "sender",
//         "value": "g1de3jxhw82fxj60jh4j4t2xf26uktfqmqx5h2e2"
//       },
//       {
//         "key": "id",
//         "value": "1"
//       },
//       {
//         "key": "body",
//         "value": "hello"
//       }
//     ],
//     "pkg_path": "gno.land/r/sketch/examples/dedupe"
//   },
//   {
//     "type": "Message",
//     "attrs": [
//       {
//         "key": "sender",
//         "value": "g1jg8mtutu9khhfwc4nxmuhcpftf0pajdhfvsqf5"
//       },
//       {
//         "key": "id",
//         "value": "1"
//       },
//       {
//         "key": "body",
//         "value": "from another sender"
//       }
//     ],
//     "pkg_path": "gno.land/r/sketch/examples/dedupe"
//   },
//   {
//     "type": "Message",
//     "attrs": [
//       {
//         "key": "sender",
//         "value": "g1jg8mtutu9khhfwc4nxmuhcpftf0pajdhfvsqf5"
//       },
//       {
//         "key": "id",
//         "value": "1"
//       },
//       {
//         "key": "body",
//         "value": "after the window"
//       }
//     ],
//     "pkg_path": "gno.land/r/sketch/examples/dedupe"
//   }
// ]
