package deposit

// The plain designs, which a realm can use without importing anything.

// KeysInAMap is the most keys that each of several maps holds on average.
const KeysInAMap = 320

// Maps returns how many built-in maps to spread that many keys over, which is a
// power of two. A call pays gas for every key of the map that it loads, and each
// map takes a deposit.
func Maps(keys int) int {
	if keys <= 500 {
		return 1
	}
	maps := 32
	for maps*KeysInAMap < keys {
		maps *= 2
	}
	return maps
}

// LongestSlice bounds a slice of maps or sketches, since a call loads all of a slice too.
const LongestSlice = 64

// Nesting returns the lengths of the nested slices that hold Maps(keys) maps,
// outermost first. One map needs none.
func Nesting(keys int) []int {
	maps, depth := Maps(keys), 0
	for room := 1; room < maps; room *= LongestSlice {
		depth++
	}
	lengths := make([]int, depth)
	for level := range lengths {
		lengths[level] = 1
	}
	for doubled := 0; 1<<uint(doubled) < maps; doubled++ { // in turn, since a call pays for the sum of the lengths
		lengths[doubled%depth] *= 2
	}
	return lengths
}

// Map returns the bytes of Maps(keys) maps and their slices. The maps hold a count,
// a flag or a time for each key.
func Map(keys, keyLen int) int {
	bytes, slices := byKeyLen(shortMapBytes, longMapBytes, keys, keyLen), 1
	for _, length := range Nesting(keys) {
		bytes += slices * read(emptyMapsBytes, length) // an inner slice takes about what an empty map does
		slices *= length
	}
	return bytes
}

// PlainTable returns the bytes of a top-k table that is a slice of keys and one of floats.
func PlainTable(capacity, keyLen int) int {
	return byKeyLen(shortScanBytes, longScanBytes, capacity, keyLen)
}

// IsPlainCheaper reports whether a plain design of that many bytes takes no more
// deposit than the named package's data and code together.
func IsPlainCheaper(plain int, name string, data int) bool { return plain <= data+Code(name) }
