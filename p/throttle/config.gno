package throttle

import "gno.land/p/sketch/internal/tree/v0"

// SetConfig changes the rate, the period and the burst from height on. Each key
// keeps the calls that it has used by then, and earns them back at the new rate.
// It returns NewWith's errors, or ErrBadSeed for another Seed. A new Callers
// changes the room only at the next Reset or Decode.
//
// It trusts height, so pass the chain's. A new Blocks rewrites every key, and any
// other change costs the same at any size.
//
// A height that is too low can lock out or forgive every stored key. After one that is
// too high, no bucket refills until the chain reaches it. Reset mends both.
func (l *Limiter) SetConfig(config Config, height int64) error {
	_, _, _, _, now, _ := l.find("", height)
	if now > maxTime {
		return ErrBadHeight
	}
	if l.pack(int64(config.Seed)) != l.salt {
		return ErrBadSeed
	}
	unit := l.blocks
	if err := configure(l, config); err != nil {
		return err
	}
	if l.blocks != unit {
		for _, leaf := range tree.Leaves(&l.root) {
			convert(l, leaf, now, unit)
		}
		now = 0
	}
	if height > l.since {
		l.since = height
	}
	l.start, l.last = now, now
	return nil
}

// convert moves a leaf from a clock that reads now, and on which a call costs
// unit, to one that reads 0. Debts are rounded up to the new unit, which changes
// no answer until that unit changes again.
func convert(l *Limiter, leaf *any, now, unit int64) {
	records, _ := tree.Narrow.Open(*leaf)
	start, passed, zero := tree.Narrow.Seek(records, firstUsed), l.pack(now), l.pack(0)
	converted := records[:start]
	for at, end := start, len(records); at < end; at += tree.Record {
		time := zero
		if t := records[at+timeAt : at+tree.Record]; t > passed {
			// A loop here would add a sixth to the gas.
			owed := (int64(t[0])<<56 | int64(t[1])<<48 | int64(t[2])<<40 | int64(t[3])<<32 |
				int64(t[4])<<24 | int64(t[5])<<16 | int64(t[6])<<8 | int64(t[7])) - now
			if owed > MaxLimit*unit { // only after a wrong height
				owed = MaxLimit * unit
			}
			time = l.pack(owed/unit*l.blocks + (owed%unit*l.blocks+unit-1)/unit)
		}
		converted += records[at:at+timeAt] + time
	}
	*leaf = converted + zero
}
