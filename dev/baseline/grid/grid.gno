// Package grid is the plain count-min sketch that the benchmarks measure
// against: a slice of int64 for each row, and FNV-1a for each row.
package grid

type Sketch struct {
	rows [][]int64
}

func New(width, depth int) (*Sketch, error) {
	rows := make([][]int64, depth)
	for r := range rows {
		rows[r] = make([]int64, width)
	}
	return &Sketch{rows}, nil
}

func (s *Sketch) Add(key string) {
	for r, row := range s.rows {
		row[column(key, r, len(row))]++
	}
}

func (s *Sketch) Estimate(key string) int64 {
	least := int64(1<<63 - 1)
	for r, row := range s.rows {
		if counter := row[column(key, r, len(row))]; counter < least {
			least = counter
		}
	}
	return least
}

func (s *Sketch) Merge(other *Sketch) {
	for r, row := range s.rows {
		for c, counter := range other.rows[r] {
			row[c] += counter
		}
	}
}

func column(key string, row, width int) int {
	hash := 0xcbf29ce484222325 + uint64(row)
	for _, b := range []byte(key) {
		hash = (hash ^ uint64(b)) * 0x100000001b3
	}
	return int(hash >> 32 % uint64(width))
}

// Fill sets every counter, as long use would.
func (s *Sketch) Fill(count int64) {
	for _, row := range s.rows {
		for c := range row {
			row[c] = count
		}
	}
}
