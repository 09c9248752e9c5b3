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
		setFloors(&merged, sumFloors(t, other))
	}

	// A key's record gains what the other side knows of it: its twin, or else its floor.
	theirs, twins := byPage(other), map[string]string{}
	sums, count := make([][]string, t.held+other.held), 0
	offer := func(record, twin string, from *Table) {
		if twin == "" {
			floor, _, _ := from.floorOf(digestOf(record))
			twin = floor + zero
		}
		sums[count] = []string{sum(record, twin[:lowerAt]) + sum(record[lowerAt:], twin[lowerAt:lengthAt]) + record[lengthAt:]}
		count++
	}
	for _, list := range theirs {
		for _, record := range list {
			twins[record[keyAt:]] = record
		}
	}
	for _, list := range byPage(t) {
		for _, record := range list {
			offer(record, twins[record[keyAt:]], other)
			twins[record[keyAt:]] = ""
		}
	}
	for _, list := range theirs {
		for _, record := range list {
			if twins[record[keyAt:]] != "" {
				offer(record, "", t)
			}
		}
	}

	if !fill(&merged, ranked(sums[:count], count)) {
		return ErrCorrupt
	}
	*t = merged
	return nil
}

// sumFloors returns the sums of two tables' floors, as allFloors would.
func sumFloors(a, b *Table) string {
	exponents, mantissas := unpackFloors(a)
	otherExponents, otherMantissas := unpackFloors(b)
	floors, at := make([]byte, floorsPerPlace*a.capacity*floorLen), 0
	for i, e := range exponents {
		m, other := mantissas[i], otherExponents[i]
		if e < other {
			e, m = other, m>>(other-e)+otherMantissas[i]
		} else {
			m += otherMantissas[i] >> (e - other)
		}
		if m >= 2*one {
			e, m = e+1, m>>1
		}
		floors[at], floors[at+1], floors[at+2], floors[at+3] = byte(e>>8), byte(e), byte(m>>56), byte(m>>48)
		at += floorLen
	}
	return string(floors)
}

// unpackFloors returns what floorOf and unpack would for every floor, for far less gas.
func unpackFloors(t *Table) (exponents, mantissas []uint64) {
	floors, count := allFloors(t), floorsPerPlace*t.capacity
	exponents, mantissas = make([]uint64, count), make([]uint64, count)
	exponent, mantissa := t.unpack(t.floor)
	highest := t.floor[mantissaAt-2 : mantissaAt+2]
	for i, at := 0, 0; i < count && mantissa != 0; i, at = i+1, at+floorLen {
		kept := highest
		if !t.plain {
			if kept = floors[at : at+floorLen]; kept == "\x00\x00\x00\x00" {
				continue
			}
		}
		if kept > highest && kept[:2] > highest[:2] {
			kept = "\x00\x00\x40\x00"
		}
		if kept >= highest {
			exponents[i], mantissas[i] = exponent, mantissa
		} else {
			exponents[i] = exponent&^0xffff | uint64(kept[0])<<8 | uint64(kept[1])
			mantissas[i] = uint64(kept[2])<<56 | uint64(kept[3])<<48 | (1<<48 - 1)
		}
	}
	return exponents, mantissas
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
