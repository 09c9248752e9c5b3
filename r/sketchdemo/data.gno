package sketchdemo

// What the pages show of the stream, with no markdown.
//
// Types here are aliases: every Add would pay to load a declared one.

import (
	"chain/runtime"
	"math"

	"gno.land/p/sketch/countminsketch/v0"
)

// entry is decaytopk.Entry, whose name in a signature would cost every Add.
type entry = struct {
	Key          string
	Upper, Lower int64
}

// cell is one counter, and the keys that are known to raise it.
type cell = struct {
	row, column int
	counter     int64
	keys        []string
}

// recentArrivals returns the latest arrivals, latest first, repeats included.
func recentArrivals() (keys []string) {
	for age, total := int64(1), counts.Total(); age <= recentKeys && age <= total; age++ {
		slot := recent[(total-age)%recentKeys*slotSize:]
		keys = append(keys, string(slot[1:1+int(slot[0])]))
	}
	return keys
}

// ranking returns the trending keys, by the weight that each certainly has.
func ranking() []entry {
	entries := trending.Top(tableCapacity, runtime.ChainHeight())
	for i := range entries { // an insertion sort, since sort.Sort needs a declared type
		for j := i; j > 0 && entries[j].Lower > entries[j-1].Lower; j-- {
			entries[j], entries[j-1] = entries[j-1], entries[j]
		}
	}
	return entries
}

// knownKeys returns the recent keys, latest first, and then the ranked ones. A
// sketch keeps no keys, so only these can be shown to collide.
func knownKeys(ranked []entry) []string {
	keys := recentArrivals()
	for _, e := range ranked {
		keys = append(keys, e.Key)
	}
	return unique(keys)
}

// unique returns the first of each key, in order.
func unique(keys []string) (firsts []string) {
	listed := map[string]bool{}
	for _, key := range keys {
		if !listed[key] {
			firsts, listed[key] = append(firsts, key), true
		}
	}
	return firsts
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

// collisions returns the cells that keys share, the first key's first.
func collisions(rows [][]int64, keys []string) (shared []cell) {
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

// distinctKeys returns the HyperLogLog's count, but no more keys than arrivals.
func distinctKeys() int { return int(lesser(distinct.Count(), counts.Total())) }

// filterFill returns the share of the filter's bits that are set.
func filterFill() float64 {
	return math.Pow(seen.FalsePositiveRate(), 1/float64(seen.Hashes()))
}
