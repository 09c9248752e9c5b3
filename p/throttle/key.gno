package throttle

// The whole per-key path is in this file, and its helpers are methods: a
// transaction pays to load each further file, function or package that it uses.

import (
	"crypto/sha256"

	"gno.land/p/sketch/internal/tree/v0"
)

// The layout that Limiter's comment draws.
const (
	timeAt, timeSize = 12, 8 // in a record

	unused = "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"

	firstUsed = unused + "\x00" // sorts after the unused places, and before every record
)

// maxTime leaves room in an int64 for the greatest debt, MaxLimit squared.
const maxTime = 1 << 62

// Allow reports whether key may make a call at height, and if so charges it.
func (l *Limiter) Allow(key string, height int64) bool { return l.AllowN(key, 1, height) }

// AllowN is Allow for a call that weighs as much as n. It refuses an n that is
// not from 1 to Burst. A refusal changes nothing.
//
// In all methods a height below 0, or below that of the last SetConfig, counts as
// that. There is no allowance once the clock has passed 2^62.
//
// A call that is allowed at too high a height makes its key owe until then, or until
// Forgive. After two such calls in a row, other keys can be forgiven early.
func (l *Limiter) AllowN(key string, n, height int64) bool {
	digest, leaf, at, held, now, owed := l.find(key, height)
	if n < 1 || n > l.burst || owed > (l.burst-n)*l.blocks {
		return false
	}
	// Places are judged by the lower of two calls' heights, so one wrong height frees none.
	passed := now
	if passed > l.last {
		passed = l.last
	}
	l.last = now

	content, time := (*leaf).(string), l.pack(now+owed+n*l.blocks)
	if held {
		*leaf = content[:at+timeAt] + time + content[at+tree.Record:]
		return true
	}

	// A new key takes an unused place, or else the next whose time has passed.
	end := len(content) - timeSize
	records, earliest, vacant := content[:end], content[end:], -1
	if records[:tree.Record] == unused {
		vacant = 0
		l.keys++
	} else if due := l.pack(passed); earliest <= due {
		// The search stops at the first time that is due. If none is, it has found the least.
		ring, least := records[at:]+records[:at], time
		for i := timeAt; i < end; i += tree.Record {
			if ring[i:i+timeSize] < least {
				if least = ring[i : i+timeSize]; least <= due {
					vacant = (at + i - timeAt) % end
					break
				}
			}
		}
		if vacant < 0 {
			earliest = least
		}
	}
	if time < earliest {
		earliest = time
	}

	// The vacant place closes, and the new record goes where its digest belongs.
	switch record := digest + time; {
	case vacant >= at:
		*leaf = records[:at] + record + records[at:vacant] + records[vacant+tree.Record:] + earliest
	case vacant >= 0:
		*leaf = records[:vacant] + records[vacant+tree.Record:at] + record + records[at:] + earliest
	default:
		*leaf = records[:at] + record + records[at:] + earliest
		if l.keys++; l.overflows < maxTime {
			l.overflows++
		}
		if end == tree.MaxLeaf {
			tree.Narrow.Balance(&l.root, digest)
		}
	}
	return true
}

// Remaining returns how many calls key could make at height, from 0 to Burst.
func (l *Limiter) Remaining(key string, height int64) int64 {
	if l.burst == 0 {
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
	if n < 1 || n > l.burst {
		return -1
	}
	_, _, _, _, now, owed := l.find(key, height)
	if now > maxTime {
		return -1
	}
	if excess := owed - (l.burst-n)*l.blocks; excess > 0 {
		return (excess-1)/l.limit + 1
	}
	return 0
}

// Forgive gives key a full allowance.
func (l *Limiter) Forgive(key string) {
	if _, leaf, at, held, _, _ := l.find(key, 0); held {
		content := (*leaf).(string)
		*leaf = unused + content[:at] + content[at+tree.Record:]
		l.keys--
	}
}

// find returns key's leaf, and where its record starts there, or would. now is
// the clock at height, and owed the time from then until key's bucket is full.
func (l *Limiter) find(key string, height int64) (digest string, leaf *any, at int, held bool, now, owed int64) {
	if l.burst == 0 {
		panic("throttle: make a Limiter with New")
	}
	sum := sha256.Sum256([]byte(l.salt + key))
	digest, leaf = string(sum[:timeAt]), &l.root
	var records string
	for node := l.root; ; {
		var branch []any
		switch inner := node.(type) {
		case []any:
			branch, node = inner, inner[0]
		case *any:
			leaf, node = inner, *inner
		}
		records = node.(string)
		low, count := 0, len(records)/tree.Record
		for high := count; low < high; {
			middle := (low + high) >> 1
			if at = middle * tree.Record; records[at:at+timeAt] < digest {
				low = middle + 1
			} else {
				high = middle
			}
		}
		if branch == nil {
			at = low * tree.Record
			held = low < count && records[at:at+timeAt] == digest
			break
		}
		node = branch[records[count*tree.Record+low]]
	}

	if now = l.start; height > l.since {
		if height-l.since > (maxTime-now)/l.limit {
			return digest, leaf, at, held, maxTime + 1, maxTime
		}
		now += (height - l.since) * l.limit
	}
	if held {
		for _, b := range []byte(records[at+timeAt : at+tree.Record]) {
			owed = owed<<8 | int64(b)
		}
		if owed -= now; owed < 0 {
			owed = 0
		}
	}
	return digest, leaf, at, held, now, owed
}

// pack returns a time with its highest byte first, so that times compare as strings.
func (l *Limiter) pack(time int64) string {
	return string([]byte{byte(time >> 56), byte(time >> 48), byte(time >> 40), byte(time >> 32),
		byte(time >> 24), byte(time >> 16), byte(time >> 8), byte(time)})
}
