package sketchdemo

// The planner's arithmetic. Its constants are what a node charges, and a test
// holds the results to within 5% of that.

import (
	"math"
	"strconv"

	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/countminsketch/v0"
	"gno.land/p/sketch/decaytopk/v0"
)

// option is one structure, sized for a need.
type option = struct {
	name        string // of its package
	shape       string
	constructor string // empty if no shape is large enough
	bytes       int    // of the structure, when full
	codeBytes   int    // of its package and those that it imports
}

// planOptions sizes all three structures for that many distinct keys of 40
// bytes, and an error given as a share.
func planOptions(keys int, share float64, halfLife int) []option {
	// Every declaration is stored with its path, so a long namespace costs more.
	longer := len(packagesURL) - len("/p/") - len("sketch/")

	width, depth, _ := countminsketch.Size(share, 0.01) // the page keeps share in range
	sketch := option{
		name:        "countminsketch",
		shape:       commas(width) + " × " + commas(depth) + " counters",
		constructor: "New(" + strconv.Itoa(width) + ", " + strconv.Itoa(depth) + ")",
		bytes:       1230 + 2*longer + pagedBytes(8*width*depth, width/64),
		codeBytes:   55_300 + 190*longer,
	}

	filter := option{name: "bloom", codeBytes: 52_300 + 170*longer}
	if sized, err := bloom.New(keys, share); err == nil {
		filter.shape = commas(sized.Bits()) + " bits, of which a key sets " + commas(sized.Hashes())
		filter.constructor = "New(" + strconv.Itoa(keys) + ", " + strconv.FormatFloat(share, 'g', 6, 64) + ")"
		filter.bytes = 1025 + 2*longer + pagedBytes(sized.Bits()/8, math.MaxInt)
	}

	capacity := int(math.Min(math.Ceil(1/share), math.Min(float64(keys), decaytopk.MaxCapacity)))
	table := option{
		name:        "decaytopk",
		shape:       commas(capacity) + " keys",
		constructor: "New(" + strconv.Itoa(capacity) + ", " + strconv.Itoa(halfLife) + ")",
		bytes:       1690 + 2*longer + tableBytes(capacity),
		codeBytes:   28_500 + 60*longer,
	}
	return []option{sketch, filter, table}
}

// pagedBytes returns what size bytes take when cut into at most limit pages.
func pagedBytes(size, limit int) int {
	pages := size / 4096
	switch {
	case size < 24576:
		pages = int(math.Min(4, math.Ceil(float64(size)/2048)))
	case size < 131072:
		pages = size / 3072
	}
	pages = int(math.Max(1, math.Min(float64(pages), float64(limit))))
	return size + 362*pages + directoryBytes(pages)
}

// tableBytes returns what the pages of a full top-k table take.
func tableBytes(capacity int) int {
	perPage := 8
	for perPage*perPage < capacity {
		perPage *= 2
	}
	pages := (capacity + perPage - 1) / perPage
	return 78*capacity + 515*pages + directoryBytes(pages)
}

// directoryBytes returns what the directories over that many pages take.
func directoryBytes(pages int) int {
	switch {
	case pages <= 4:
		return 0
	case pages <= 8:
		return 400 * (pages - 4)
	case pages <= 96:
		return 400 * 4
	}
	return 400 * (6 + pages/8)
}

// treeBytes returns what an exact count of that many keys takes in a bptree.
func treeBytes(keys int) int {
	if keys <= 32 { // one leaf
		return 5230 + 417*keys
	}
	return 2000 + 660*keys
}
