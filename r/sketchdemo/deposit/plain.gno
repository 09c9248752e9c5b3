package deposit

// The plain designs, which a realm can use without importing anything.

// Maps returns how many built-in maps to spread that many keys over. A call pays
// gas for every key of the map that it loads, and each map takes a deposit.
func Maps(keys int) int {
	switch {
	case keys <= 500:
		return 1
	case keys <= 10_000:
		return 32
	}
	return 256
}

// Map returns the bytes of Maps(keys) maps, which hold a count, a flag or a time for each key.
func Map(keys, keyLen int) int {
	bytes := byKeyLen(shortMapBytes, longMapBytes, keys, keyLen)
	if maps := Maps(keys); maps > 1 {
		bytes += read(emptyMapsBytes, maps)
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
