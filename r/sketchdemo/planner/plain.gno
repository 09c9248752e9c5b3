package planner

import (
	"strings"

	"gno.land/p/sketch/sketchdemo/deposit/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// plain is the best design for a job that needs none of our structures.
type plain struct {
	name, note string
	bytes      int
	verdict    string // for when it is the cheaper
}

// maps returns built-in maps that hold the keys of that many periods.
func maps(a answers, periods int) plain {
	keys := int(a["keys"])
	m := plain{
		name:    "A built-in map",
		note:    "A map is exact and can list its keys, but its deposit has no ceiling. To sort or page the keys you need a `bptree`, which costs several times as much.",
		bytes:   periods * deposit.Map(keys, int(a["length"])),
		verdict: "A map is the better choice",
	}
	if deposit.Maps(keys) > 1 {
		m.name = "Built-in maps"
		m.note = spreadOverMaps(keys) + " " + m.note
		m.verdict = "Maps are the better choice"
	}
	if periods > 1 {
		m.name += " for each of two periods"
	}
	return m
}

func spreadOverMaps(keys int) string {
	advice := "A call loads a whole map, so spread the keys over " + ui.Commas(deposit.Maps(keys)) + " maps by their SHA-256."
	var lengths []string
	for _, length := range deposit.Nesting(keys) {
		lengths = append(lengths, ui.Commas(length))
	}
	if len(lengths) == 1 {
		return advice
	}
	return advice + " It loads a whole slice too, so keep the maps in nested slices of " + strings.Join(lengths, " × ") +
		". Let one byte of the hash pick at each level, and make each slice and map when its first key comes."
}

func plainTable(capacity, keyLen int) plain {
	return plain{
		name:    "A slice of keys and one of floats",
		note:    "In a small table it takes less gas too. But it gives no bounds, loses its leaders sooner to keys that come once, and overflows after 1,024 half-lives.",
		bytes:   deposit.PlainTable(capacity, keyLen),
		verdict: "A plain table takes less deposit, but gives no bounds",
	}
}
