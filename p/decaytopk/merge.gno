package decaytopk

import "math"

// Merge adds other's arrivals to t, which keeps its guarantees for both streams
// together, takes the later height, and stays Plain or not as it was. It returns
// ErrShape for nil, or for another capacity or half-life, and ErrCorrupt for counts
// that no stream could reach. Its cost grows with the keys in both.
func (t *Table) Merge(other *Table) error {
	if other == nil || other.capacity == 0 || other.capacity != t.capacity || other.halfLife != t.halfLife {
		return ErrShape
	}
	// Closures, since every Add would pay to load a declared helper.
	sum := func(a, b string) string {
		if b == zero {
			return a[:lowerAt]
		}
		exponent, mantissa := t.unpack(b)
		return t.plus(a, exponent, mantissa, 0)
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
	merged.adds, merged.evictions = saturated(t.adds, other.adds), saturated(t.evictions, other.evictions)
	if !t.plain && merged.floor != zero {
		floors := make([]byte, floorsPerPlace*t.capacity*floorLen)
		for i := 0; i < floorsPerPlace*t.capacity; i++ {
			digest := string([]byte{byte(i >> 8), byte(i)})
			ours, _, _ := t.floorOf(digest)
			theirs, _, _ := other.floorOf(digest)
			copy(floors[i*floorLen:], sum(ours, theirs)[mantissaAt-2:mantissaAt+2])
		}
		setFloors(&merged, string(floors))
	}

	// offer adds to a record what from knows of its key: its twin, or else its floor.
	// Of the sums that do not fit, the least goes.
	offer := func(record string, from *Table) {
		digest, slot, _, done := merged.find(record[keyAt:])
		if done != "" { // from its twin's side
			return
		}
		_, _, _, twin := from.find(record[keyAt:])
		if twin == "" {
			floor, _, _ := from.floorOf(digest)
			twin = floor + zero
		}
		record = sum(record, twin[:lowerAt]) + sum(record[lowerAt:], twin[lowerAt:lengthAt]) + record[lengthAt:]
		if merged.vacant == "" && t.seek(merged.heads[:keyAt+int(merged.heads[lengthAt])], record) == 0 {
			merged.raise(digest, record[:lowerAt])
		} else {
			merged.put(record, digest, slot)
		}
	}
	for p := 0; p < t.pageCount; p++ {
		for _, record := range split(*t.page(p)) {
			offer(record, other)
		}
		for _, record := range split(*other.page(p)) {
			offer(record, t)
		}
	}
	if !consistent(&merged) { // it would not decode again
		return ErrCorrupt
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
	setFloors(&clone, allFloors(t))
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
	if !t.plain {
		setFloors(t, string(make([]byte, floorsPerPlace*t.capacity*floorLen)))
	}
}

// allFloors returns t's floors end to end.
func allFloors(t *Table) string {
	floors := t.floors
	for _, page := range t.floorPages {
		floors += *page
	}
	return floors
}

// setFloors undoes allFloors, in new storage.
func setFloors(t *Table, floors string) {
	size := len(floors)
	if size <= 2*floorPageLen { // cheaper than a directory and a page
		t.floors = floors
		return
	}
	t.floorPages = make([]*string, (size+floorPageLen-1)/floorPageLen)
	for i := range t.floorPages {
		page := floors[i*floorPageLen:]
		if len(page) > floorPageLen {
			page = page[:floorPageLen]
		}
		t.floorPages[i] = &page
	}
}
