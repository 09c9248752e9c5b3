package decaytopk

import (
	"math"
	"strings"

	"gno.land/p/sketch/internal/wire/v0"
)

// Encode returns the whole state. Equal states give equal bytes, and a nearly
// empty table gives few. Its cost grows with the keys held.
func (t *Table) Encode() []byte {
	if t.capacity == 0 {
		panic("decaytopk: make a Table with New")
	}
	records := ranked(t, t.capacity)
	header := wire.Header(wire.Table, uint64(t.capacity), uint64(t.halfLife), uint64(t.height),
		uint64(t.adds), uint64(t.evictions), uint64(len(records)))
	return []byte(header + t.total + t.floor + strings.Join(records, ""))
}

// Decode returns the table that data encodes, or ErrCorrupt. It keeps no
// reference to data. The table carries on exactly as its original would.
func Decode(data []byte) (*Table, error) {
	fields, body, ok := wire.ReadHeader(data, wire.Table, 6)
	if !ok || fields[0] > MaxCapacity || fields[5] > fields[0] {
		return nil, ErrCorrupt
	}
	height, adds, evictions, count := fields[2], fields[3], fields[4], int(fields[5])
	if height > math.MaxInt64 || adds > math.MaxInt64 || evictions > adds || uint64(count) > adds ||
		len(body) < 32 || len(body) > 32+count*(keyAt+MaxKeyLen) {
		return nil, ErrCorrupt
	}
	t, err := New(int(fields[0]), int64(fields[1]))
	records, whole := split(body[32:])
	if err != nil || !whole || len(records) != count {
		return nil, ErrCorrupt
	}
	t.height, t.weight = int64(height), t.growth(int64(height)%t.halfLife)
	t.adds, t.evictions, t.total, t.floor = int64(adds), int64(evictions), body[:16], body[16:32]
	if !consistent(t, records) {
		return nil, ErrCorrupt
	}
	for _, record := range records {
		if _, _, _, twin := t.find(record[keyAt:]); twin != "" {
			return nil, ErrCorrupt
		}
		t.put(record)
	}
	return t, nil
}

// consistent reports whether records, highest first, and t's header keep what
// the guarantees rest on.
func consistent(t *Table, records []string) bool {
	if t.adds == 0 {
		return t.height == 0 && t.total == zero && t.floor == zero
	}
	isCounter := func(s string) bool { return s[8]>>6 == 1 }
	if !isCounter(t.total) || t.floor != zero && !isCounter(t.floor) || t.floor > t.total {
		return false
	}
	// The latest arrival is in the total.
	exponent, _ := t.unpack(t.total)
	if period := uint64(t.height / t.halfLife); exponent < period || exponent > period+headroom {
		return false
	}
	// Sums are rounded, so they may be off by this share of the counter.
	nearly := func(sum, counter string) string {
		exponent, mantissa := t.unpack(counter)
		return t.plus(sum, exponent, mantissa>>31)
	}

	floorExponent, floorMantissa := t.unpack(t.floor)
	sum := zero
	for i, record := range records {
		upper, lower, length := record[:lowerAt], record[lowerAt:lengthAt], record[lengthAt]
		if length < 1 || length > MaxKeyLen || !isCounter(upper) || !isCounter(lower) ||
			upper > t.total || upper < t.floor || upper < lower ||
			upper > nearly(t.plus(lower, floorExponent, floorMantissa), upper) ||
			i > 0 && t.seek(record, records[i-1]) == 0 {
			return false
		}
		exponent, mantissa := t.unpack(upper)
		sum = t.plus(sum, exponent, mantissa)
	}
	for free := t.capacity - len(records); free > 0 && t.floor != zero; free-- {
		sum = t.plus(sum, floorExponent, floorMantissa) // a new key there would start from the floor
	}
	return sum <= nearly(t.total, t.total)
}
