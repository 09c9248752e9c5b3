package planner

// The planner's sizing. A test pastes each plan's code into a realm, and holds its
// bytes to what a node charges.

import (
	"math"
	"strconv"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/countminsketch/v0"
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/hyperloglog/v0"
	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
	"gno.land/p/sketch/throttle/v0"
)

// plan is one structure, sized for a job.
type plan struct {
	name           string // of its package
	shape, promise string
	shortfall      string // how it misses what was asked, if it does
	isExact        bool
	tip            string
	code           string
	variant        string // another way to declare it, as markdown
	bytes          int    // when full
	parts          int    // made in a transaction each; 0 for one that is made at deployment
	isPaidByKey    bool   // by whoever adds each, and not by the deployer

	// The exact alternative, for a job that a plain tree can do.
	treeCode  string
	treeBytes int
}

// sketchDepth makes an estimate miss its bound less than once in 100 times.
const sketchDepth = 5

func planCounts(a answers) plan {
	p, width := planSketch(a["keys"], a["arrivals"], a["over"])
	p.name, p.bytes = "countminsketch", deposit.Sketch(width, sketchDepth, 64)
	p.code = declare(p.name, "", "counts", width, sketchDepth)
	p.treeCode, p.treeBytes = countingTree(), deposit.Tree(int(a["keys"]), int(a["length"]))
	if a["arrivals"] < math.MaxUint32 {
		p.variant = md.Paragraph("Your counts fit in 32 bits. Declare it this way instead, and the data takes "+
			gnot(deposit.Sketch(width, sketchDepth, 32))+":") + md.CodeBlock(narrowSketch(width)) + "\n"
	}
	return p
}

func planRecentCounts(a answers) plan {
	p, width := planSketch(2*a["keys"], 2*a["arrivals"], a["over"])
	p.name, p.bytes = "countminsketch/window", deposit.SketchWindow(width, sketchDepth)
	p.shape += " for each of two periods"
	p.code = declare(p.name, "countwindow", "recentCounts", width, sketchDepth, int(a["blocks"]))
	p.tip = "To limit how often a caller may call, " + ui.PageLink("plan a rate limit", "planner/rate") + " instead."
	return p
}

// planSketch takes the narrower of two widths. One bounds the overcount by
// arrivals. The other gives nearly every key a counter to itself in some row.
func planSketch(keys, arrivals, over float64) (p plan, width int) {
	needed := math.Ceil(math.E * math.Min(arrivals/over, keys))
	width = int(clamp(needed, countminsketch.MinWidth, countminsketch.MaxWidth))
	p.shape = ui.Commas(width) + " × " + ui.Commas(sketchDepth) + " counters"
	if float64(width) >= math.E*keys {
		p.promise = "An estimate is never too low, and 99 times in 100 it is exact."
		return p, width
	}
	most := math.Ceil(math.E * arrivals / float64(width))
	bound := ui.Commas(int(most))
	p.promise = "An estimate is never too low, and 99 times in 100 it is over by at most " + md.Bold(bound) +
		". So a key that never came can read as high as " + bound + "."
	if average := math.Round(arrivals / keys); most >= average {
		p.promise += " The average key has " + ui.Counted(int(average), "arrival") + ", so only the frequent keys' counts can be trusted."
		if width < countminsketch.MaxWidth && over > 1 {
			p.promise += " If the others matter, ask for a smaller overcount."
		}
	}
	if needed > countminsketch.MaxWidth {
		p.shortfall = "The widest sketch can be over by " + bound + ", and you asked for " + ui.Commas(int(over)) +
			". That takes about " + ui.Commas(int(math.Ceil(needed/countminsketch.MaxWidth))) +
			" such sketches, with a key's hash to pick one, and each has the deposit below."
	}
	return p, width
}

func planSeen(a answers) plan {
	fpr := a["error"] / 100
	p, capacity := planFilters(int(a["keys"]), fpr)
	p.name, p.bytes = "bloom", deposit.Filter(capacity, fpr)
	p.promise = "A key that came is always found. " + falsePositives(a["error"])
	p.treeCode, p.treeBytes = treeOfKeys("exactSeen"), deposit.Tree(int(a["keys"]), int(a["length"]))
	p.tip = setInstead(a)
	return withFilterCode(p, "", "seen", capacity, fpr)
}

func planRecentlySeen(a answers) plan {
	fpr := a["error"] / 100
	p, capacity := planFilters(int(a["keys"]), fpr/2) // each period has half of the error
	p.name, p.bytes = "bloom/window", deposit.FilterWindow(capacity, fpr)
	p.shape += " a period"
	p.promise = "A key is found for at least " + ui.Counted(int(a["blocks"]), "block") + " after it came, and is forgotten after " +
		ui.Commas(2*int(a["blocks"])) + " at most. " + falsePositives(a["error"])
	return withFilterCode(p, "bloomwindow", "recentlySeen", capacity, fpr, int(a["blocks"]))
}

// planFilters shares keys among as few filters as can hold them.
func planFilters(keys int, fpr float64) (p plan, capacity int) {
	const (
		usable = 0.98  // of the largest filter, since a real one is larger than the textbook's
		spare  = 1.004 // since a hash does not share keys out quite evenly
	)
	parts := int(math.Ceil(float64(deposit.FilterBits(keys, fpr)) / (usable * bloom.MaxBits)))
	if parts == 1 {
		return plan{shape: "A filter for " + ui.Counted(keys, "key")}, keys
	}
	capacity = int(math.Ceil(spare * float64(keys) / float64(parts)))
	return plan{shape: ui.Commas(parts) + " filters, each for " + ui.Counted(capacity, "key"), parts: parts}, capacity
}

func withFilterCode(p plan, alias, variable string, args ...any) plan {
	if p.parts == 0 {
		p.code = declare(p.name, alias, variable, args...)
		return p
	}
	p.code = declareFilters(p.parts, p.name, alias, variable, args...)
	p.bytes = roundUp(p.bytes)
	p.tip = "One filter cannot hold so many keys, so a key's hash picks one of several. Each takes " + gnot(p.bytes) + ". " + p.tip
	p.bytes *= p.parts
	return p
}

func falsePositives(inPercent float64) string {
	return "At most " + ui.InFull(inPercent) + "% of new keys look seen, which is " +
		md.Bold(ui.Commas(int(math.Ceil(inPercent*10_000-1e-6)))) + " in a million. " + // 0.07 is a hair over in binary
		"With more keys than planned that share climbs fast, and a filter cannot be resized."
}

// placesPerLeader leaves room for the keys that are climbing: 32 places for a top ten.
const placesPerLeader = 3.2

func planTrending(a answers) plan {
	// The weight of a steady stream, just after a block's arrivals.
	total := a["arrivals"]/math.Ln2 + math.Ceil(a["arrivals"]/a["halflife"])
	needed := math.Ceil(total / a["over"])
	capacity := int(clamp(needed, math.Ceil(placesPerLeader*a["top"]), decaytopk.MaxCapacity))
	bound := ui.Commas(int(math.Ceil(total / float64(capacity))))
	p := plan{
		name: "decaytopk", shape: "A table of " + ui.Counted(capacity, "key"), bytes: deposit.Table(capacity, int(a["length"])),
		promise: "At a steady pace all arrivals together weigh about " + ui.Commas(int(total)) + ". A key's weight is then over by at most " +
			md.Bold(bound) + ", and every key that weighs more than " + bound + " is in the table.",
		code: declare("decaytopk", "", "trending", capacity, int(a["halflife"])),
	}
	if needed > decaytopk.MaxCapacity {
		p.shortfall = "The largest table can be over by " + bound + ", and you asked for " + ui.Commas(int(a["over"])) +
			". A shorter half-life has fewer arrivals in it, which brings that down."
	}
	return p
}

func planDistinct(a answers) plan {
	const spread = 2 * 1.04 // two standard errors, times the root of the registers
	precision := int(clamp(math.Ceil(2*math.Log2(spread*100/a["error"])), hyperloglog.MinPrecision, hyperloglog.MaxPrecision))
	registers := 1 << uint(precision)
	bound := int(math.Ceil(a["keys"] * spread / math.Sqrt(float64(registers))))
	return plan{
		name: "hyperloglog", shape: ui.Commas(registers) + " registers", bytes: deposit.Distinct(precision),
		promise: "For " + ui.Counted(int(a["keys"]), "key") + " the count is within " + md.Bold(ui.Commas(bound)) +
			" of the truth, about 95 times in 100. More keys need no more storage.",
		code:     declare("hyperloglog", "", "distinct", precision) + forCaller("Visit counts its caller once.", "distinct.Add(caller.Address().String())"),
		tip:      setInstead(a),
		treeCode: treeOfKeys("exactDistinct"), treeBytes: deposit.Tree(int(a["keys"]), int(a["length"])),
	}
}

// setInstead offers the exact answer to a job that a set can do too.
func setInstead(a answers) string {
	return "For exact answers, " + ui.PageLink("plan a set", "planner/acted?keys="+strconv.Itoa(int(a["keys"]))) +
		". Its data takes " + gnot(deposit.Set(int(a["keys"]))) + ", which the callers pay key by key."
}

func planActed(a answers) plan {
	keys := int(a["keys"])
	return plan{
		name: "keyset", shape: "A set, which needs no size", isExact: true, bytes: deposit.Set(keys), isPaidByKey: true,
		promise: "Every answer is exact, and a key can be removed. It keeps each key's digest, so it cannot list its keys.",
		tip: "The data of " + ui.PageLink("a Bloom filter", "planner/seen?keys="+strconv.Itoa(keys)) + " takes " + gnot(deposit.Filter(keys, 0.01)) +
			", all at deployment. But 1% of new keys then look seen, and it can neither grow nor forget a key.",
		code: declareSet(), treeCode: treeOfKeys("exactActed"), treeBytes: deposit.Tree(keys, int(a["length"])),
	}
}

func planRate(a answers) plan {
	callers, calls, blocks := int(math.Min(a["keys"], throttle.MaxCallers)), int(a["calls"]), int(a["blocks"])
	return plan{
		name: "throttle", shape: "A limiter with room for " + ui.Counted(callers, "caller"), isExact: true, bytes: deposit.Limiter(callers),
		promise: "A caller can make " + ui.Counted(calls, "call") + " at once, and earns that allowance back evenly over " + ui.Counted(blocks, "block") +
			". Every answer is exact. A larger crowd makes the limiter grow, and the callers who need the room pay for it.",
		code: declareLimiter(callers, calls, blocks),
	}
}

// clamp returns most if least is above it.
func clamp(value, least, most float64) float64 { return math.Min(math.Max(least, value), most) }

// centBytes are what a hundredth of a GNOT pays for.
const centBytes = deposit.BytesPerGNOT / 100

// roundUp returns bytes in whole hundredths of a GNOT, so that a page's prices add up.
func roundUp(bytes int) int { return (bytes + centBytes - 1) / centBytes * centBytes }

// gnot writes the deposit for that many bytes.
func gnot(bytes int) string { return ui.Decimal(int64(roundUp(bytes)/centBytes)) + " GNOT" }
