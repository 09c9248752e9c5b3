package planner

import (
	"math"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/hyperloglog/v0"
	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// planDistinct always finds a precision, since its question takes no error that the highest would miss.
func planDistinct(a answers) plan {
	const sigmas = 2 * 1.04 // two standard errors, times the root of the registers
	needed := math.Ceil(2 * math.Log2(sigmas*100/a["spread"]))
	precision := int(math.Max(needed, hyperloglog.MinPrecision))
	registers := 1 << uint(precision)
	bound := int(math.Ceil(a["keys"] * sigmas / math.Sqrt(float64(registers))))
	p := plan{
		name:  "hyperloglog",
		shape: ui.Commas(registers) + " registers",
		promise: "For " + ui.Counted(int(a["keys"]), "key") + " the count is within " + md.Bold(ui.Commas(bound)) +
			" of the truth, about 95 times in 100. More keys need no more storage.",
		code:  declare("hyperloglog", "distinct", float64(precision)) + forCaller("Visit counts its caller once.", visit),
		plain: maps(a, 1),
		rival: jobAsRival("planner/acted"),
	}
	return p.fixed(deposit.Distinct(precision))
}
