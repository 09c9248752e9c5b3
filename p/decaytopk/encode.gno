package decaytopk

import (
	"math"

	"gno.land/p/sketch/internal/wire/v0"
)

// Encode returns the whole state. Equal states give equal bytes, and a nearly
// empty table gives few. Its cost grows with the keys held.
func (t *Table) Encode() []byte {
	if t.capacity == 0 {
		panic("decaytopk: make a Table with New")
	}
	var plain uint64
	if t.plain {
		plain = 1
	}
	data := wire.Header(wire.Table, uint64(t.capacity), uint64(t.halfLife), uint64(t.height),
		uint64(t.adds), uint64(t.evictions), uint64(t.held), plain) + t.total + t.floor
	if t.floor != zero { // or else every floor is
		data += allFloors(t)
	}
	batch := "" // a concatenation pays for all its bytes, so records are added in batches
	for i, record := range ranked(byPage(t), t.held) {
		if batch += record; i%32 == 31 {
			data, batch = data+batch, ""
		}
	}
	return []byte(data + batch)
}

// Decode returns the table that data encodes in either format, or ErrCorrupt. It
// keeps no reference to data. The table carries on exactly as its original would.
// One of format 1 is Plain.
//
// An encoding has no checksum, so altered bytes decode if they are still well formed.
func Decode(data []byte) (*Table, error) {
	fields, body, ok := wire.ReadHeader(data, wire.Table, 7)
	if !ok || fields[0] > MaxCapacity || fields[5] > fields[0] || fields[6] > 1 || len(body) < 32 {
		return nil, ErrCorrupt
	}
	height, adds, evictions, count := fields[2], fields[3], fields[4], int(fields[5])
	t, err := NewWith(Config{Capacity: int(fields[0]), HalfLife: int64(fields[1]), Plain: fields[6] == 1})
	if err != nil || height > math.MaxInt64 || adds > math.MaxInt64 || evictions > adds || uint64(count) > adds {
		return nil, ErrCorrupt
	}
	t.height, t.weight = int64(height), t.growth(int64(height)%t.halfLife)
	t.adds, t.evictions, t.total, t.floor, body = int64(adds), int64(evictions), body[:16], body[16:32], body[32:]

	if size := floorsPerPlace * t.capacity * floorLen; !t.plain && t.floor != zero {
		if len(body) < size {
			return nil, ErrCorrupt
		}
		for at := 0; at < size; at += floorLen {
			if body[at+mantissaAt-keptAt]>>6 != 1 && body[at:at+floorLen] != noFloor { // not a counter's
				return nil, ErrCorrupt
			}
		}
		setFloors(t, body[:size])
		body = body[size:]
	}

	if len(body) > count*(keyAt+MaxKeyLen) {
		return nil, ErrCorrupt
	}
	rising, left := split(body), len(body)
	if len(rising) != count {
		return nil, ErrCorrupt
	}
	records, seen, lastUpper, lastKey := make([]string, count), map[string]bool{}, "", ""
	for i, record := range rising {
		upper, key := record[:lowerAt], record[keyAt:]
		if seen[key] || upper < lastUpper || upper == lastUpper && key > lastKey {
			return nil, ErrCorrupt
		}
		records[count-1-i], seen[key], lastUpper, lastKey = record, true, upper, key
		left -= keyAt + int(record[lengthAt])
	}
	if left != 0 || !fill(t, records) {
		return nil, ErrCorrupt
	}
	return t, nil
}
