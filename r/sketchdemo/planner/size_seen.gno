package planner

import (
	"math"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

func planSeen(a answers) plan {
	count, capacity := sizeFilters(a, 1)
	fpr := a["error"] / 100
	p := plan{
		name:    "bloom",
		shape:   filterShape(count, capacity),
		promise: "A key that came is always found. " + filterPromise(a["error"]),
		code:    declare("bloom", "seen", float64(capacity), fpr),
		plain:   maps(a, 1),
		rival:   jobAsRival("planner/acted"),
	}
	return p.fixed(deposit.Filter(capacity, fpr)).repeated(count, "filter")
}

func planRecentlySeen(a answers) plan {
	count, capacity := sizeFilters(a, 2)
	fpr, blocks := a["error"]/100, int(a["blocks"])
	memory := "A key is found for at least " + ui.Counted(blocks, "block") + " after it came, and is forgotten after " + ui.Commas(2*blocks) + " at most. "
	p := plan{
		name:    "bloom/window",
		shape:   filterShape(count, capacity) + " a period",
		promise: memory + filterPromise(a["error"]),
		code:    declare("bloom/window", "recentlySeen", float64(capacity), fpr, a["blocks"]),
		plain:   maps(a, 2),
		rival:   pairAsRival("keyset", deposit.Set),
	}
	return p.fixed(deposit.FilterWindow(capacity, fpr)).repeated(count, "filter")
}

// sizeFilters shares the keys among as few filters as can hold them. The periods share the error.
func sizeFilters(a answers, periods float64) (count, capacity int) {
	const (
		usable = 0.98  // of the largest filter, since a real one is larger than the textbook's
		spare  = 1.004 // since a hash does not share keys out quite evenly
	)
	keys := int(a["keys"])
	bits := deposit.FilterBits(keys, a["error"]/100/periods)
	count = 1 + bits/int(math.Floor(usable*bloom.MaxBits))
	if count == 1 {
		return 1, keys
	}
	return count, int(math.Ceil(spare * a["keys"] / float64(count)))
}

func filterShape(count, capacity int) string {
	if count == 1 {
		return "A filter for " + ui.Counted(capacity, "key")
	}
	return ui.Commas(count) + " filters, each for " + ui.Counted(capacity, "key")
}

func filterPromise(percentage float64) string {
	inAMillion := int(math.Ceil(percentage*10_000 - 1e-6)) // 0.07 is a hair over in binary
	return "At most " + ui.InFull(percentage) + "% of new keys look seen, which is " + md.Bold(ui.Commas(inAMillion)) + " in a million. " +
		"With more keys than planned that share climbs fast, and a filter cannot be resized."
}
