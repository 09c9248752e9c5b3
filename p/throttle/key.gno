package throttle

// The whole per-key path is in this file, and its helpers are methods: a
// transaction pays to load each further file, function or package that it uses.

import (
	"crypto/sha256"

	"gno.land/p/sketch/internal/pages/v0"
)

// The layout that Limiter's comment draws, in bytes. The floor has a slot's form.
const (
	timeSize  = 8
	slotSize  = timeSize + 4
	floorAt   = 32 * slotSize
	groupSize = floorAt + slotSize
)

// maxTime leaves room in an int64 for the greatest debt, MaxLimit squared, twice.
const maxTime = 1 << 62

// Allow reports whether key may make a call at height, and if so charges it.
func (l *Limiter) Allow(key string, height int64) bool { return l.AllowN(key, 1, height) }

// AllowN is Allow for a call that weighs as much as n. It refuses an n that is
// not from 1 to Burst. A refusal changes nothing.
//
// In all methods a negative height counts as 0, and there is no allowance where
// height times Limit passes 2^62.
func (l *Limiter) AllowN(key string, n, height int64) bool {
	p, page, group, slot, fingerprint, owed := l.find(key, height)
	if n < 1 || n > l.burst || owed > (l.burst-n)*l.blocks {
		return false
	}
	if height < 0 {
		height = 0
	}
	l.lastCall = height * l.limit
	if l.flags[p] == pages.Blank {
		copy(page, string(make([]byte, l.groups*groupSize)))
		l.flags = l.flags[:p] + pages.Live + l.flags[p+1:]
	}
	l.put(group, slot, fingerprint, l.lastCall+owed+n*l.blocks)
	return true
}

// Remaining returns how many calls key could make at height, from 0 to Burst.
func (l *Limiter) Remaining(key string, height int64) int64 {
	if l.pageCount == 0 {
		return 0
	}
	_, _, _, _, _, owed := l.find(key, height)
	if owed >= l.burst*l.blocks {
		return 0
	}
	return (l.burst*l.blocks - owed) / l.blocks
}

// RetryAfter returns how many blocks after height AllowN(key, n) can first
// succeed: 0 for now, and -1 for never, as when n is not from 1 to Burst.
func (l *Limiter) RetryAfter(key string, n, height int64) int64 {
	if n < 1 || n > l.burst || height > maxTime/l.limit {
		return -1
	}
	_, _, _, _, _, owed := l.find(key, height)
	if excess := owed - (l.burst-n)*l.blocks; excess > 0 {
		return (excess + l.limit - 1) / l.limit
	}
	return 0
}

// Forgive gives key a full allowance. It never lowers a floor, which would
// forgive other keys too: a key that has no slot is given one.
func (l *Limiter) Forgive(key string) {
	if _, _, group, slot, fingerprint, owed := l.find(key, 0); owed > 0 {
		l.put(group, slot, fingerprint, 0)
	}
}

// find returns key's page and group, and the offset there of its slot, or of the
// floor if it has none. owed is the time from height until its bucket is full.
func (l *Limiter) find(key string, height int64) (p int, page, group []byte, slot int, fingerprint string, owed int64) {
	if l.pageCount == 0 {
		panic("throttle: make a Limiter with New")
	}
	input := []byte(key)
	if len(key) > 64 { // bounds the gas, which grows with each byte below
		digest := sha256.Sum256(input)
		input = digest[:]
	}
	hash := 0xcbf29ce484222325 ^ l.seed
	for _, b := range input {
		hash ^= uint64(b)
		hash *= 0x100000001b3
	}
	hash = (hash ^ hash>>30) * 0xbf58476d1ce4e5b9
	hash = (hash ^ hash>>27) * 0x94d049bb133111eb
	hash ^= hash >> 31

	g := int(hash % uint64(l.pageCount*l.groups))
	p = g / l.groups
	var node any
	switch p % 4 {
	case 0:
		node = l.root0
	case 1:
		node = l.root1
	case 2:
		node = l.root2
	case 3:
		node = l.root3
	}
	switch root := node.(type) {
	case []byte:
		page = root
	case [][]byte:
		page = root[p/4]
	case [][][]byte:
		page = root[p/4/pages.Shelf][p/4%pages.Shelf]
	}
	group = page[g%l.groups*groupSize:][:groupSize]
	fingerprint = string([]byte{byte(hash >> 56), byte(hash >> 48), byte(hash >> 40), byte(hash >> 32)})

	switch {
	case height > maxTime/l.limit:
		return p, page, group, floorAt, fingerprint, maxTime
	case l.flags[p] == pages.Blank:
		return p, page, group, floorAt, fingerprint, 0
	}
	for first := fingerprint[0]; slot < floorAt; slot += slotSize { // one byte is cheaper to compare than four
		if group[slot+timeSize] == first && string(group[slot+timeSize:slot+slotSize]) == fingerprint {
			break
		}
	}
	for _, b := range group[slot : slot+timeSize] {
		owed = owed<<8 | int64(b)
	}
	if height > 0 {
		owed -= height * l.limit
	}
	if owed < 0 {
		owed = 0
	}
	return p, page, group, slot, fingerprint, owed
}

// put records the time at which a key's bucket is full again, or 0 to forgive
// it. Times are big-endian, so slots are ordered by comparing them as strings.
func (l *Limiter) put(group []byte, slot int, fingerprint string, time int64) {
	slots := string(group)
	entry := string([]byte{byte(time >> 56), byte(time >> 48), byte(time >> 40), byte(time >> 32),
		byte(time >> 24), byte(time >> 16), byte(time >> 8), byte(time)}) + fingerprint
	floor := slots[floorAt:]

	if slot == floorAt {
		slot -= slotSize
		evicted := slots[slot:floorAt]
		if time > 0 && entry < evicted { // the new key itself raises the floor least
			entry, evicted = evicted, entry
		}
		if evicted > floor {
			floor = evicted
		}
		var due int64
		for _, b := range []byte(evicted[:timeSize]) {
			due = due<<8 | int64(b)
		}
		if due > l.lastCall {
			l.overflows++
		}
	}

	slots = slots[:slot] + slots[slot+slotSize:floorAt]
	at := 0 // the first of the other 31 slots that is earlier than entry, by bisection
	for step := floorAt / 2; step >= slotSize; step /= 2 {
		if slots[at+step-slotSize:at+step] > entry {
			at += step
		}
	}
	copy(group, slots[:at]+entry+slots[at:]+floor)
}
