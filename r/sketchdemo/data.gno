package sketchdemo

// What the pages show of the stream, with no markdown.
//
// Types here are aliases: every Add would pay to load a declared one.

import (
	"chain/runtime"
	"math"

	"gno.land/p/sketch/countminsketch/v0"
)

// cell is one counter, and the keys that are known to raise it.
type cell = struct {
	row, column int
	counter     int64
	keys        []string
}

// knownKeys returns the recent keys, latest first, and then the trending ones.
// A sketch keeps no keys, so only these can be shown to collide.
func knownKeys() (keys []string) {
	listed := map[string]bool{}
	list := func(key string) {
		if key != "" && !listed[key] {
			keys, listed[key] = append(keys, key), true
		}
	}
	for age := int64(1); age <= recentKeys; age++ {
		slot := recent[(counts.Total()+recentKeys-age)%recentKeys*slotSize:]
		list(string(slot[1 : 1+int(slot[0])]))
	}
	for _, entry := range trending.Top(tableCapacity, runtime.ChainHeight()) {
		list(entry.Key)
	}
	return keys
}

// countersOf returns every row of a sketch.
func countersOf(sketch *countminsketch.Sketch) [][]int64 {
	rows := make([][]int64, sketch.Depth())
	for r := range rows {
		rows[r] = sketch.Row(r)
	}
	return rows
}

// cellsOf returns, for each of keys, its cell in each row with all of keys that
// share it.
func cellsOf(sketch *countminsketch.Sketch, rows [][]int64, keys []string) [][]cell {
	cells := make([][]cell, len(keys))
	for i := range cells {
		cells[i] = make([]cell, len(rows))
	}
	for r, row := range rows {
		columns, sharers := make([]int, len(keys)), map[int][]string{}
		for i, key := range keys {
			columns[i] = sketch.Index(key, r)
			sharers[columns[i]] = append(sharers[columns[i]], key)
		}
		for i, column := range columns {
			cells[i][r] = cell{row: r, column: column, counter: row[column], keys: sharers[column]}
		}
	}
	return cells
}

// collisions returns the cells that known keys share, the latest key's first.
func collisions(rows [][]int64) (shared []cell) {
	keys := knownKeys()
	for i, cells := range cellsOf(counts, rows, keys) {
		for _, c := range cells {
			if len(c.keys) > 1 && c.keys[0] == keys[i] {
				shared = append(shared, c)
			}
		}
	}
	return shared
}

// without returns keys less one of them.
func without(keys []string, key string) (rest []string) {
	for _, other := range keys {
		if other != key {
			rest = append(rest, other)
		}
	}
	return rest
}

// rankOf returns key's place among the trending keys, from 1, or 0 for none.
func rankOf(key string) int {
	for i, entry := range trending.Top(tableCapacity, runtime.ChainHeight()) {
		if entry.Key == key {
			return i + 1
		}
	}
	return 0
}

// filterFill returns the share of the filter's bits that are set.
func filterFill() float64 {
	return math.Pow(seen.FalsePositiveRate(), 1/float64(seen.Hashes()))
}
