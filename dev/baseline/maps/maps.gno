// Package maps is the plain way to keep a number for many keys. A call loads the
// whole of a map, so a key's hash picks one of many small ones.
package maps

import "crypto/sha256"

// MapOf returns key's map, among up to 256.
func MapOf(maps []map[string]int64, key string) map[string]int64 {
	at := int(sha256.Sum256([]byte(key))[0]) % len(maps)
	if maps[at] == nil {
		maps[at] = map[string]int64{}
	}
	return maps[at]
}

// MapInRows returns key's map, among 32 rows of 32.
func MapInRows(rows [][]map[string]int64, key string) map[string]int64 {
	sum := sha256.Sum256([]byte(key))
	row, at := sum[0]%32, sum[1]%32
	if rows[row] == nil {
		rows[row] = make([]map[string]int64, 32)
	}
	if rows[row][at] == nil {
		rows[row][at] = map[string]int64{}
	}
	return rows[row][at]
}
