package decaytopk

// Calls on the whole table work on all of its floors at once. key.gno has the
// calls on one floor, and shows its bytes.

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

// unpackFloors returns what floorOf and unpack would for every floor, for far less gas.
func unpackFloors(t *Table) (exponents, mantissas []uint64) {
	floors, count := allFloors(t), floorsPerPlace*t.capacity
	exponents, mantissas = make([]uint64, count), make([]uint64, count)
	exponent, mantissa := t.unpack(t.floor)
	highest := t.floor[keptAt : keptAt+floorLen]
	for i, at := 0, 0; i < count && mantissa != 0; i, at = i+1, at+floorLen {
		kept := highest
		if !t.plain {
			if kept = floors[at : at+floorLen]; kept == noFloor {
				continue
			}
		}
		if kept > highest && kept[:mantissaAt-keptAt] > highest[:mantissaAt-keptAt] {
			kept = leastFloor
		}
		if kept >= highest {
			exponents[i], mantissas[i] = exponent, mantissa
		} else { // t.floor's bytes before the kept ones, and ones after them
			exponents[i] = exponent&^0xffff | uint64(kept[0])<<8 | uint64(kept[1])
			mantissas[i] = uint64(kept[2])<<56 | uint64(kept[3])<<48 | (1<<48 - 1)
		}
	}
	return exponents, mantissas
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

// groupFloors returns counters that bound the keys which t does not hold: number
// i%len(result) bounds those of next's floor i. A floor of t and one of next can share
// a key only if their numbers are equal modulo the greatest common divisor of the
// two tables' numbers of floors. So each such group gives its highest.
func groupFloors(t, next *Table) []string {
	exponents, mantissas := unpackFloors(t)
	groups := floorsPerPlace * next.capacity
	for rest := floorsPerPlace * t.capacity; rest > 0; {
		groups, rest = rest, groups%rest
	}
	for i, e := range exponents {
		if g := i % groups; e > exponents[g] || e == exponents[g] && mantissas[i] > mantissas[g] {
			exponents[g], mantissas[g] = e, mantissas[i]
		}
	}
	highest := make([]string, groups)
	for g := range highest {
		highest[g] = t.plus(zero, exponents[g], mantissas[g], 0)
	}
	return highest
}
