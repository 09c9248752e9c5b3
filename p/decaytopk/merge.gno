package decaytopk

import "math"

// Merge adds other's arrivals to t, which keeps its guarantees for both streams
// together and takes the later height. It returns ErrShape for nil, or for
// another capacity or half-life, and ErrCorrupt for a total that no stream could
// reach. Its cost grows with the keys in both.
func (t *Table) Merge(other *Table) error {
	if other == nil || other.capacity == 0 || other.capacity != t.capacity || other.halfLife != t.halfLife {
		return ErrShape
	}
	// Closures, since every Add would pay to load a declared helper.
	sum := func(a, b string) string {
		exponent, mantissa := t.unpack(b)
		return t.plus(a, exponent, mantissa)
	}
	saturated := func(a, b int64) int64 {
		if a > math.MaxInt64-b {
			return math.MaxInt64
		}
		return a + b
	}
	// The result is built apart, since other may be t.
	merged := *t
	merged.Reset()
	merged.height, merged.weight = t.height, t.weight
	if other.height > t.height {
		merged.height, merged.weight = other.height, other.weight
	}
	merged.total, merged.floor = sum(t.total, other.total), sum(t.floor, other.floor)
	if exponent, _ := t.unpack(merged.total); exponent > uint64(merged.height/t.halfLife)+headroom {
		return ErrCorrupt // it would not decode again
	}
	merged.adds, merged.evictions = saturated(t.adds, other.adds), saturated(t.evictions, other.evictions)

	// offer sums a key's two records. Of those that do not fit, the least goes.
	offer := func(record, twin string) {
		record = sum(record, twin) + sum(record[lowerAt:], twin[lowerAt:]) + record[lengthAt:]
		if merged.vacant == "" {
			least := merged.heads[:keyAt+int(merged.heads[lengthAt])]
			if t.seek(least, record) == 0 {
				least, record = record, ""
			} else {
				merged.Remove(least[keyAt:])
			}
			if least[:lowerAt] > merged.floor {
				merged.floor = least[:lowerAt]
			}
		}
		if record != "" {
			merged.put(record)
		}
	}
	// A table that does not hold a key bounds it by its floor.
	for p := 0; p < t.pageCount; p++ {
		records, _ := split(*t.page(p))
		for _, record := range records {
			_, _, _, twin := other.find(record[keyAt:])
			if twin == "" {
				twin = other.floor + zero
			}
			offer(record, twin)
		}
		records, _ = split(*other.page(p))
		for _, record := range records {
			if _, _, _, twin := t.find(record[keyAt:]); twin == "" {
				offer(record, t.floor+zero)
			}
		}
	}
	*t = merged
	return nil
}

// Clone returns a copy that shares no storage with t.
func (t *Table) Clone() *Table {
	clone, empty := *t, *t
	empty.Reset()
	clone.root0, clone.root1, clone.root2, clone.root3 = empty.root0, empty.root1, empty.root2, empty.root3
	for p := 0; p < t.pageCount; p++ {
		*clone.page(p) = *t.page(p)
	}
	return &clone
}

// Reset makes the table as New did, which frees its keys' storage.
func (t *Table) Reset() {
	// About the square root of the capacity, since an Add scans a page and the heads.
	perPage := 8
	for perPage*perPage < t.capacity {
		perPage *= 2
	}
	t.pageCount = (t.capacity + perPage - 1) / perPage
	root := func(pages int) any {
		if pages == 0 {
			return nil
		}
		if pages == 1 {
			return new(string)
		}
		directory := make([]*string, pages)
		for i := range directory {
			directory[i] = new(string)
		}
		return directory
	}
	t.root0, t.root1, t.root2, t.root3 = root((t.pageCount+3)/4), root((t.pageCount+2)/4), root((t.pageCount+1)/4), root(t.pageCount/4)

	vacant := make([]byte, t.capacity)
	for i := range vacant {
		vacant[i] = byte(i / perPage)
	}
	t.held, t.heads, t.index, t.vacant, t.ballast = 0, "", "", string(vacant), ""
	t.height, t.weight, t.total, t.floor, t.adds, t.evictions = 0, one, zero, zero, 0, 0
}
