package planner

import (
	"math"

	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
	"gno.land/p/sketch/throttle/v0"
)

func planRate(a answers) plan {
	keys, calls, blocks := int(a["keys"]), int(a["calls"]), int(a["blocks"])
	room := int(math.Min(a["keys"], throttle.MaxCallers))
	limiter := declare("throttle", "limiter", float64(room), a["calls"], a["blocks"])
	p := plan{
		name:  "throttle",
		shape: "A limiter with room for " + ui.Counted(room, "caller"),
		promise: "A caller can make " + ui.Counted(calls, "call") + " at once, and earns that allowance back evenly over " + ui.Counted(blocks, "block") +
			". Every answer is exact. A larger crowd makes the limiter grow, and the callers who need the room pay for it.",
		isExact: true,
		code:    "import \"chain/runtime\"\n" + limiter + forCaller("Call reverts past the caller's limit.", call),
		bytes:   deposit.Limiter(room),
		atOnce:  deposit.Limiter(room),
		payment: "You pay that at deployment.",
		plain:   maps(a, 1),
	}
	p.plain.note += " A map also keeps the callers of past periods, unless you delete them."
	if keys > room {
		p.shape += ", which grows to hold " + ui.Commas(keys)
		p.promise += " A block has gas for about 1,000 calls at most, so that crowd needs a period of " + ui.Commas(keys/1000) + " blocks or more."
		p.bytes = int(math.Max(float64(p.bytes), float64(deposit.Set(keys)))) // it grows as a set does, whose records are as long
		p.payment = "No limiter starts with room for more than " + ui.Commas(room) + " callers. You pay " + gnot(p.atOnce) + " for those at deployment, and later callers pay the rest."
	}
	return p
}
