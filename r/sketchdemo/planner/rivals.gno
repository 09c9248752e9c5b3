package planner

import (
	"strings"

	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// rival does a plan's job with another package, and trades exactness for deposit, either way.
type rival struct {
	name, link  string // of its package
	description string // follows its price
	total       int
	isExact     bool
}

// jobAsRival offers the plan on another job's page.
func jobAsRival(page string) func(a answers) rival {
	return func(a answers) rival {
		p := jobAt(page).size(a)
		return rival{
			name:        p.name,
			link:        ui.PageLink(p.name, a.path(page)),
			description: "for " + strings.ToLower(p.shape) + ". " + p.promise,
			total:       p.total(),
			isExact:     p.isExact,
		}
	}
}

// keysInAReset is about half of what a keycount's Reset can free with a block's gas.
const keysInAReset = 1_000_000

// pairAsRival offers an exact structure for each of a window's two periods.
func pairAsRival(name string, bytesOf func(keys int) int) func(a answers) rival {
	return func(a answers) rival {
		keys := int(a["keys"])
		description := "for one in each of two periods. Ask both, and every answer is exact. " +
			"When a period starts, `Reset` the older one, which takes gas for each of its keys."
		if count := (keys + keysInAReset - 1) / keysInAReset; count > 1 {
			description = "for " + ui.Commas(count) + " in each of two periods, with a key's SHA-256 to pick one. Ask both periods, and every answer is exact. " +
				"When a period starts, `Reset` each of the older ones in a transaction of its own, since that takes gas for each key."
		}
		return rival{
			name:        name,
			link:        ui.PackageLink(name),
			description: description,
			total:       total(2*bytesOf(keys), deposit.Code(name)),
			isExact:     true,
		}
	}
}
