// PKGPATH: gno.land/r/test/stranger
package stranger

import (
	"gno.land/p/sketch/countminsketch/v0"
	"gno.land/r/sketch/examples/aggregator"
)

func main(cur realm) {
	println(revive(func() { aggregator.AddShard(cross(cur), cur.PkgPath()) }))
	println(revive(func() { aggregator.Submit(cross(cur), string(countminsketch.NewDefault().Encode())) }))
}

// Output:
// only the owner may do this
// only a listed shard realm may submit
