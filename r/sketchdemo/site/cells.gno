package site

import "gno.land/p/sketch/countminsketch/v0"

// cell is one counter, and the keys that are known to raise it.
type cell struct {
	row, column int
	counter     int64
	keys        []string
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
func collisions(sketch *countminsketch.Sketch, rows [][]int64, keys []string) (shared []cell) {
	for i, cells := range cellsOf(sketch, rows, keys) {
		for _, c := range cells {
			if len(c.keys) > 1 && c.keys[0] == keys[i] {
				shared = append(shared, c)
			}
		}
	}
	return shared
}
