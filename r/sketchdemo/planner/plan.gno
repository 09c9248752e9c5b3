package planner

// The planner's sizing. A test pastes each plan's code into a realm, and holds its
// bytes to what a node charges.

import (
	"math"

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
	shortfall      string // how the largest one misses what was asked, if it does
	isExact        bool
	code           string

	bytes   int    // of data
	atOnce  int    // the most of them that one transaction stores
	payment string // who pays for them, and when

	plain plain
	rival string // the page of a job that trades exactness for deposit, either way
}

// plain is the best design for a job that imports nothing.
type plain struct {
	name, note string
	bytes      int
	verdict    string // for when it is the cheaper
}

func (p plan) total() int {
	return roundUp(p.bytes) + roundUp(deposit.Code(p.name)) + roundUp(deposit.RealmCode)
}

// fixed returns p for a structure that takes all its bytes when it is made.
func (p plan) fixed(bytes int) plan {
	p.bytes, p.atOnce, p.payment = bytes, bytes, "You pay that at deployment, and it does not grow."
	return p
}

const paidByKey = "The callers pay that key by key, and it has no ceiling."

// maps returns built-in maps that hold the keys of that many periods.
func maps(a answers, periods int) plain {
	keys := int(a["keys"])
	m := plain{name: "A built-in map", bytes: periods * deposit.Map(keys, int(a["length"])), verdict: "A map is the better choice"}
	if count := deposit.Maps(keys); count > 1 {
		m.name, m.note = "Built-in maps", "A call loads a whole map, so spread the keys over at least "+ui.Commas(count)+" by their SHA-256. "
	}
	if periods > 1 {
		m.name += " for each of two periods"
	}
	m.note += "A map is exact and can list its keys, but its deposit has no ceiling. To sort or page the keys you need a `bptree`, which costs several times as much."
	return m
}

// sketchDepth makes an estimate miss its bound less than once in 100 times.
const sketchDepth = 5

func planCounts(a answers) plan {
	p, width := planSketch(a["keys"], a["arrivals"], a["over"])
	p.name, p.plain, p.rival = "countminsketch", maps(a, 1), "planner/exact"
	p.code = declare(p.name, "counts", float64(width), sketchDepth)
	p = p.fixed(deposit.Sketch(width, sketchDepth, 64))
	if a["arrivals"] < math.MaxUint32 {
		p.payment += " With `CounterBits: 32` in `NewWith`, which is enough for your counts, it is " + gnot(deposit.Sketch(width, sketchDepth, 32)) + "."
	}
	return p
}

func planRecentCounts(a answers) plan {
	p, width := planSketch(2*a["keys"], 2*a["arrivals"], a["over"])
	p.name, p.plain, p.shape = "countminsketch/window", maps(a, 2), p.shape+" for each of two periods"
	p.promise += " To limit how often a caller may call, " + ui.PageLink("plan a rate limit", a.path("planner/rate")) + " instead."
	p.code = declare(p.name, "recentCounts", float64(width), sketchDepth, a["blocks"])
	return p.fixed(deposit.SketchWindow(width, sketchDepth))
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
	}
	if needed > countminsketch.MaxWidth {
		p.shortfall = "The widest sketch can be over by " + bound + ", and you asked for " + ui.Commas(int(over)) +
			". That takes about " + ui.Commas(int(math.Ceil(needed/countminsketch.MaxWidth))) +
			" such sketches, with a key's hash to pick one, and each has the deposit below."
	}
	return p, width
}

func planSeen(a answers) plan {
	p, capacity := planFilters(a, 1, deposit.Filter)
	p.name, p.rival = "bloom", "planner/acted"
	p.promise = "A key that came is always found. " + p.promise
	p.code = declare(p.name, "seen", capacity, a["error"]/100)
	return p
}

func planRecentlySeen(a answers) plan {
	p, capacity := planFilters(a, 2, deposit.FilterWindow)
	p.name, p.shape = "bloom/window", p.shape+" a period"
	p.promise = "A key is found for at least " + ui.Counted(int(a["blocks"]), "block") + " after it came, and is forgotten after " +
		ui.Commas(2*int(a["blocks"])) + " at most. " + p.promise
	p.code = declare(p.name, "recentlySeen", capacity, a["error"]/100, a["blocks"])
	return p
}

// planFilters shares the keys among as few filters as can hold them. The periods share the error.
func planFilters(a answers, periods int, bytesOf func(capacity int, fpr float64) int) (p plan, capacity float64) {
	const (
		usable = 0.98  // of the largest filter, since a real one is larger than the textbook's
		spare  = 1.004 // since a hash does not share keys out quite evenly
	)
	capacity, fpr := a["keys"], a["error"]/100
	count := 1 + deposit.FilterBits(int(capacity), fpr/float64(periods))/int(math.Floor(usable*bloom.MaxBits))
	p.plain, p.promise = maps(a, periods), "At most "+ui.InFull(a["error"])+"% of new keys look seen, which is "+
		md.Bold(ui.Commas(int(math.Ceil(a["error"]*10_000-1e-6))))+" in a million. "+ // 0.07 is a hair over in binary
		"With more keys than planned that share climbs fast, and a filter cannot be resized."
	if count == 1 {
		p.shape = "A filter for " + ui.Counted(int(capacity), "key")
		return p.fixed(bytesOf(int(capacity), fpr)), capacity
	}
	capacity = math.Ceil(spare * capacity / float64(count))
	p.shape, p.atOnce = ui.Commas(count)+" filters, each for "+ui.Counted(int(capacity), "key"), roundUp(bytesOf(int(capacity), fpr))
	p.bytes, p.payment = count*p.atOnce, "Each filter takes "+gnot(p.atOnce)+"."
	p.shortfall = "One filter cannot hold so many keys, and the code below declares only one. Keep " + ui.Commas(count) +
		" of them in a slice, make each in a transaction of its own, and let a key's SHA-256 pick its filter."
	return p, capacity
}

// placesPerLeader leaves room for the keys that are climbing: 32 places for a top ten.
const placesPerLeader = 3.2

func planTrending(a answers) plan {
	// The weight of a steady stream, just after a block's arrivals.
	total := a["pace"]/math.Ln2 + math.Ceil(a["pace"]/a["halflife"])
	needed := math.Ceil(total / a["doubt"])
	capacity := int(clamp(needed, math.Ceil(placesPerLeader*a["top"]), decaytopk.MaxCapacity))
	bound := ui.Commas(int(math.Ceil(total / float64(capacity))))
	p := plan{
		name: "decaytopk", shape: "A table of " + ui.Counted(capacity, "key"), bytes: deposit.Table(capacity, int(a["length"])),
		promise: "At a steady pace all arrivals together weigh about " + ui.Commas(int(total)) + ". A key's weight is then over by at most " +
			md.Bold(bound) + ", and every key that weighs more than " + bound + " is in the table.",
		code: declare("decaytopk", "trending", float64(capacity), a["halflife"]), payment: "The callers pay that as they fill the table.",
		plain: plain{
			name: "A slice of keys and one of floats", bytes: deposit.PlainTable(capacity, int(a["length"])), verdict: "A plain table takes less deposit",
			note: "In a small table it takes less gas too. But it gives no bounds, loses its leaders sooner to keys that come once, and overflows after 1,024 half-lives.",
		},
	}
	if needed > decaytopk.MaxCapacity {
		p.shortfall = "The largest table can be over by " + bound + ", and you asked for " + ui.Commas(int(a["doubt"])) +
			". A shorter half-life has fewer arrivals in it, which brings that down."
	}
	return p
}

func planDistinct(a answers) plan {
	const sigmas = 2 * 1.04 // two standard errors, times the root of the registers
	precision := int(clamp(math.Ceil(2*math.Log2(sigmas*100/a["spread"])), hyperloglog.MinPrecision, hyperloglog.MaxPrecision))
	registers := 1 << uint(precision)
	bound := int(math.Ceil(a["keys"] * sigmas / math.Sqrt(float64(registers))))
	return plan{
		name: "hyperloglog", shape: ui.Commas(registers) + " registers", plain: maps(a, 1), rival: "planner/acted",
		code: declare("hyperloglog", "distinct", float64(precision)) + forCaller("Visit counts its caller once.", visit),
		promise: "For " + ui.Counted(int(a["keys"]), "key") + " the count is within " + md.Bold(ui.Commas(bound)) +
			" of the truth, about 95 times in 100. More keys need no more storage.",
	}.fixed(deposit.Distinct(precision))
}

func planActed(a answers) plan {
	return plan{
		name: "keyset", shape: "A set, which needs no size", isExact: true, code: declare("keyset", "acted") + forCaller("Act serves each address once.", act),
		promise: "Every answer is exact, and a key can be removed. It keeps each key's digest, so it cannot list its keys.",
		bytes:   deposit.Set(int(a["keys"])), payment: paidByKey, plain: maps(a, 1), rival: "planner/seen",
	}
}

func planExactCounts(a answers) plan {
	return plan{
		name: "keycount", shape: "Exact counts, which need no size", isExact: true, code: importOf("addrkey") + "\n" + declare("keycount", "points") + give,
		promise: "A count can rise, fall and be set, and a count of 0 frees its bytes. It keeps each key's digest, so it cannot list its keys.",
		bytes:   deposit.Counts(int(a["keys"])), payment: paidByKey, plain: maps(a, 1), rival: "planner",
	}
}

func planRate(a answers) plan {
	room, calls, blocks := int(math.Min(a["keys"], throttle.MaxCallers)), int(a["calls"]), int(a["blocks"])
	p := plan{
		name: "throttle", shape: "A limiter with room for " + ui.Counted(room, "caller"), isExact: true,
		code: "import \"chain/runtime\"\n" + declare("throttle", "limiter", float64(room), a["calls"], a["blocks"]) + forCaller("Call reverts past the caller's limit.", call),
		promise: "A caller can make " + ui.Counted(calls, "call") + " at once, and earns that allowance back evenly over " + ui.Counted(blocks, "block") +
			". Every answer is exact. A larger crowd makes the limiter grow, and the callers who need the room pay for it.",
		bytes: deposit.Limiter(room), atOnce: deposit.Limiter(room), payment: "You pay that at deployment.", plain: maps(a, 1),
	}
	p.plain.note += " A map also keeps the callers of past periods, unless you delete them."
	if keys := int(a["keys"]); keys > room {
		p.shape += ", which grows to hold " + ui.Commas(keys)
		p.promise += " A block has gas for about 1,000 calls at most, so that crowd needs a period of " + ui.Commas(keys/1000) + " blocks or more."
		p.bytes = int(math.Max(float64(p.bytes), float64(deposit.Set(keys)))) // it grows as a set does, whose records are as long
		p.payment = "No limiter starts with room for more than " + ui.Commas(room) + " callers. You pay " + gnot(p.atOnce) + " for those at deployment, and later callers pay the rest."
	}
	return p
}

// clamp returns most if least is above it.
func clamp(value, least, most float64) float64 { return math.Min(math.Max(least, value), most) }
