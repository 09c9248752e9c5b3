package decaytopk

// The whole per-key path is in this file, and its helpers are methods: a
// transaction pays to load each further file, function or package that it uses.

import (
	"crypto/sha256"
	"math"
)

// Add counts one arrival of key at height, and returns the key that it evicted,
// if any. It returns ErrBadKey for a key that is empty or over MaxKeyLen.
func (t *Table) Add(key string, height int64) (evicted string, err error) {
	return t.AddN(key, 1, height)
}

// AddN is Add for n arrivals. It returns ErrBadCount unless n is 1 to MaxCount.
func (t *Table) AddN(key string, n, height int64) (evicted string, err error) {
	length := len(key)
	switch {
	case t.capacity == 0:
		panic("decaytopk: make a Table with New")
	case length < 1 || length > MaxKeyLen:
		return "", ErrBadKey
	case n < 1 || n > MaxCount:
		return "", ErrBadCount
	}

	// What n arrivals weigh at this height.
	if height > t.height {
		t.height, t.weight = height, t.growth(height%t.halfLife)
	}
	exponent, mantissa := uint64(t.height/t.halfLife), t.weight
	if n > 1 {
		shift := uint64(1)
		for n>>shift > 1 {
			shift++
		}
		exponent, mantissa = exponent+shift, t.times(mantissa, uint64(n)<<(62-shift))
		if mantissa >= 2*one {
			exponent, mantissa = exponent+1, mantissa>>1
		}
	}

	grown := -len(t.heads) // the change in stored size, for the ballast to take up
	_, slot, at, record := t.find(key)
	held := record != ""
	if !held {
		if t.vacant == "" {
			evictedLength := int(t.heads[lengthAt])
			evicted, grown = t.heads[keyAt:keyAt+evictedLength], grown+length-evictedLength
			t.floor = t.heads[:lowerAt]
			t.Remove(evicted)
			if t.evictions < math.MaxInt64 {
				t.evictions++
			}
		}
		// It may have come unnoticed before, but for no more than the floor.
		record = t.floor + zero + string([]byte{byte(length)}) + key
	}
	record = t.plus(record, exponent, mantissa) + t.plus(record[lowerAt:], exponent, mantissa) + record[lengthAt:]
	if held { // it moves up its page
		page := t.page(int(t.index[slot+4]))
		above := (*page)[at+keyAt+length:]
		passed := t.seek(above, record)
		t.store(page, (*page)[:at]+above[:passed]+record+above[passed:])
	} else {
		t.put(record)
	}

	t.total = t.plus(t.total, exponent, mantissa)
	if t.adds < math.MaxInt64 {
		t.adds++
	}
	if grown += len(t.heads); grown != 0 {
		t.ballast = string(make([]byte, 128+(len(t.ballast)-grown)&127))
	}
	return evicted, nil
}

// Estimate bounds key's decayed count at height. For a key that is not held,
// Lower is 0.
func (t *Table) Estimate(key string, height int64) Entry {
	if t.adds == 0 {
		return Entry{Key: key}
	}
	_, _, _, record := t.find(key)
	if record == "" {
		record = t.floor + zero
	}
	counts := t.read(height, record, record[lowerAt:])
	return Entry{Key: key, Upper: counts[0], Lower: counts[1]}
}

// Total returns the decayed count of all arrivals at height.
func (t *Table) Total(height int64) int64 {
	if t.adds == 0 {
		return 0
	}
	return t.read(height, t.total)[0]
}

// Remove forgets key, and reports whether it was held. Its count starts again
// from 0, and Total keeps its weight.
func (t *Table) Remove(key string) bool {
	_, slot, at, record := t.find(key)
	if record == "" {
		return false
	}
	page := t.page(int(t.index[slot+4]))
	t.held--
	t.index, t.vacant = t.index[:slot]+t.index[slot+5:], t.index[slot+4:slot+5]+t.vacant
	t.store(page, (*page)[:at]+(*page)[at+keyAt+int(record[lengthAt]):])
	return true
}

// find returns key's record, or "" if it is not held, and where that starts in
// its page. Key's entry in the index starts at slot, or would.
func (t *Table) find(key string) (digest string, slot, at int, record string) {
	sum := sha256.Sum256([]byte(key))
	digest = string(sum[:4])
	index, low, high := t.index, 0, t.held
	for low < high {
		if middle := (low + high) >> 1; index[5*middle:5*middle+4] < digest {
			low = middle + 1
		} else {
			high = middle
		}
	}
	var searched uint64 // pages, so that keys made to share a digest cost one search each
	for slot = 5 * low; slot < 5*t.held && index[slot:slot+4] == digest; slot += 5 {
		p := index[slot+4]
		if searched>>p&1 == 1 {
			continue
		}
		searched |= 1 << p
		page := *t.page(int(p))
		for at, size := 0, len(page); at < size; {
			next := at + keyAt + int(page[at+lengthAt])
			if page[at+keyAt:next] == key {
				return digest, slot, at, page[at:next]
			}
			at = next
		}
	}
	return digest, slot, 0, ""
}

// put inserts a record whose key is not held, into the place freed last.
func (t *Table) put(record string) {
	digest, slot, _, _ := t.find(record[keyAt:])
	page := t.page(int(t.vacant[0]))
	t.held++
	t.index, t.vacant = t.index[:slot]+digest+t.vacant[:1]+t.index[slot:], t.vacant[1:]
	at := t.seek(*page, record)
	t.store(page, (*page)[:at]+record+(*page)[at:])
}

// page returns page p.
func (t *Table) page(p int) *string {
	var node any
	switch p % 4 {
	case 0:
		node = t.root0
	case 1:
		node = t.root1
	case 2:
		node = t.root2
	case 3:
		node = t.root3
	}
	if directory, ok := node.([]*string); ok {
		return directory[p/4]
	}
	return node.(*string)
}

// store replaces a page's list, and its first record among the heads.
func (t *Table) store(page *string, list string) {
	head, old := list, *page
	*page = list
	if head != "" {
		head = head[:keyAt+int(head[lengthAt])]
	}
	if old != "" {
		size := keyAt + int(old[lengthAt])
		if old[:size] == head {
			return
		}
		at := t.seek(t.heads, old[:size])
		t.heads = t.heads[:at] + t.heads[at+size:]
	}
	if head != "" {
		at := t.seek(t.heads, head)
		t.heads = t.heads[:at] + head + t.heads[at:]
	}
}

// seek returns where record starts in a list, or would.
func (t *Table) seek(list, record string) (at int) {
	upper, key := record[:lowerAt], record[keyAt:]
	for end := len(list); at < end; {
		next := at + keyAt + int(list[at+lengthAt])
		if other := list[at : at+lowerAt]; other > upper || other == upper && list[at+keyAt:next] <= key {
			break
		}
		at = next
	}
	return at
}

// plus returns the counter at the start of s plus another, rounded down.
func (t *Table) plus(s string, exponent, mantissa uint64) string {
	e, m := t.unpack(s)
	if e < exponent {
		e, m, exponent, mantissa = exponent, mantissa, e, m
	}
	if m += mantissa >> (e - exponent); m >= 2*one {
		e, m = e+1, m>>1
	}
	return string([]byte{
		byte(e >> 56), byte(e >> 48), byte(e >> 40), byte(e >> 32), byte(e >> 24), byte(e >> 16), byte(e >> 8), byte(e),
		byte(m >> 56), byte(m >> 48), byte(m >> 40), byte(m >> 32), byte(m >> 24), byte(m >> 16), byte(m >> 8), byte(m),
	})
}

// unpack returns the counter at the start of s.
func (t *Table) unpack(s string) (exponent, mantissa uint64) {
	if s[8] == 0 { // zero
		return 0, 0
	}
	for i, b := range []byte(s[:8]) {
		exponent, mantissa = exponent<<8|uint64(b), mantissa<<8|uint64(s[8+i])
	}
	return exponent, mantissa
}

// read returns what each counter is worth at height, in units of 1/Scale.
func (t *Table) read(height int64, counters ...string) []int64 {
	if height < t.height {
		height = t.height
	}
	// Dividing by 2^(phase/halfLife) is multiplying by half of 2^(1-phase/halfLife).
	period, fade := uint64(height/t.halfLife), uint64(one/1024*Scale)
	if phase := height % t.halfLife; phase > 0 {
		fade = t.times(fade, t.growth(t.halfLife-phase)) >> 1
	}
	counts := make([]int64, len(counters))
	for i, counter := range counters {
		// The count is faded*2^(exponent-point): 62 bits of fraction, less 10 for the 1024.
		exponent, mantissa := t.unpack(counter)
		switch faded, point := t.times(mantissa, fade), period+62-10; {
		case exponent < point:
			counts[i] = int64((faded>>(point-exponent-1) + 1) >> 1)
		case faded > math.MaxInt64>>(exponent-point):
			counts[i] = math.MaxInt64
		default:
			counts[i] = int64(faded << (exponent - point))
		}
	}
	return counts
}

// growth returns 2^(phase/halfLife) as a mantissa, for a phase below halfLife:
// the Taylor series of its 16th root, which converges fast, squared four times.
func (t *Table) growth(phase int64) uint64 {
	x := (uint64(phase)*t.rate + t.times(uint64(phase), t.rateLow)) / 16
	power := one + x/8
	for term := uint64(7); term > 0; term-- {
		power = one + t.times(power, x)/term
	}
	for i := 0; i < 4; i++ {
		power = t.times(power, power)
	}
	return power
}

// times returns a*b/2^62 for operands below 2^63, a few units low at most.
func (t *Table) times(a, b uint64) uint64 {
	const low = 1<<31 - 1
	return (a>>31)*(b>>31) + ((a>>31)*(b&low)+(a&low)*(b>>31))>>31
}
