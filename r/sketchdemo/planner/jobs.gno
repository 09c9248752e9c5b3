package planner

// What the planner asks.

import (
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
	"gno.land/p/sketch/throttle/v0"
)

// job is a page of the planner.
type job struct {
	page, title, purpose string
	questions            []question
	size                 func(a answers) plan
}

// question asks for a whole number from 1 to most, or a percentage from least to most.
type question struct {
	name, what, label, preset string
	least, most               float64 // least is 0 for a whole number
}

// answers are by the question's name.
type answers map[string]float64

const presetKeys = 10_000

// jobs is a function, since a variable would be stored and cost a deposit.
func jobs() []job {
	const billion = 1e9
	keys := func(label string) question {
		return question{"keys", "the number of keys", label, ui.Commas(presetKeys), 0, billion}
	}
	arrivals := func(label, preset string) question {
		return question{"arrivals", "the arrivals", label, preset, 0, 1000 * billion}
	}
	over := func(preset string) question {
		return question{"over", "the overcount", "Overcount that you can accept", preset, 0, billion}
	}
	falsePositives := question{"error", "the error", "New keys that may look seen, in %", "1", 0.001, 25}
	period := question{"blocks", "the period", "Blocks in a period", "1,000", 0, billion}
	keyLen := question{"length", "the key length", "Bytes in a key (an address has 40)", "40", 0, decaytopk.MaxKeyLen}

	return []job{
		{"planner", "How often?", "Count how often each key has come.", []question{
			keys("Distinct keys"), arrivals("Arrivals, repeats included", "100,000"), over("100"), keyLen,
		}, planCounts},
		{"planner/lately", "How often lately?", "Count each key's arrivals in this period and the last.", []question{
			keys("Distinct keys in a period"), arrivals("Arrivals in a period", "20,000"), over("100"), period,
		}, planRecentCounts},
		{"planner/seen", "Seen before?", "Remember which keys have come.", []question{
			keys("Distinct keys"), falsePositives, keyLen,
		}, planSeen},
		{"planner/seen-lately", "Seen lately?", "Remember which keys came in this period and the last.", []question{
			keys("Distinct keys in a period"), falsePositives, period,
		}, planRecentlySeen},
		{"planner/trending", "What is trending?", "Rank the keys that are frequent now. An arrival's weight halves in each half-life.", []question{
			{"top", "the keys to show", "Keys to show", "10", 0, decaytopk.MaxCapacity},
			{"halflife", "the half-life", "Blocks in a half-life", "1,000", 0, billion},
			arrivals("Arrivals in a half-life", "1,000"), over("20"), keyLen,
		}, planTrending},
		{"planner/distinct", "How many distinct?", "Count distinct keys, such as unique visitors.", []question{
			keys("Distinct keys"), {"error", "the error", "Error that you can accept, in %", "4", 0.5, 50}, keyLen,
		}, planDistinct},
		{"planner/acted", "Has it acted?", "Know exactly which keys have acted, such as the addresses that have signed up.", []question{
			keys("Distinct keys"), keyLen,
		}, planActed},
		{"planner/rate", "Rate limit", "Limit how often each caller may call.", []question{
			{"calls", "the calls", "Calls allowed in a period", "20", 0, throttle.MaxLimit}, period,
			{"keys", "the callers", "Distinct callers in a period", "1,000", 0, billion},
		}, planRate},
	}
}
