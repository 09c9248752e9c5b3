package decaytopk

// SetConfig changes the capacity, the half-life or Plain, and keeps what is
// certain. As many keys as fit, the highest Lower first, start again from their
// Lower at height. Every other key starts from 0, and the guarantees are those of
// a new table that was given these weights. Stats carries on if any key is kept.
// Height becomes height, or an earlier one if less than one arrival is left.
//
// A key is not kept if its Lower has faded to 0, or is under what one arrival at
// height 0 would be worth with the new half-life: no counter can be less.
//
// It returns NewWith's errors, and ErrCorrupt for counts that no stream could
// reach. Its cost grows with the keys held.
func (t *Table) SetConfig(config Config, height int64) error {
	next, err := NewWith(config)
	if err != nil {
		return err
	}
	if height < t.height {
		height = t.height
	}
	records := ranked(restarted(t, next, height), next.capacity)
	if len(records) > 0 {
		fill(next, records)
		for _, record := range records {
			exponent, mantissa := t.unpack(record)
			next.total = t.plus(next.total, exponent, mantissa, 1)
		}
		// A table's total holds an arrival at its own height. Where less is left, an
		// earlier height keeps that rule, and changes no count from this height on.
		if exponent, _ := t.unpack(next.total); exponent < uint64(height/next.halfLife) {
			height = int64(exponent) * next.halfLife
		}
		next.height, next.weight = height, next.growth(height%next.halfLife)
		next.adds, next.evictions = t.adds, t.evictions
	}
	if !consistent(next, records) { // it would not decode again
		return ErrCorrupt
	}
	*t = *next
	return nil
}

// restarted returns a list of one record for each key of t that next can count:
// both of its counters are worth in next, at height, what its lower is in t.
func restarted(t, next *Table, height int64) [][]string {
	if t.held == 0 {
		return nil
	}
	// A counter is multiplied by factor*2^(to-from): divided by the weight of an
	// arrival in t, and multiplied by that in next.
	period := uint64(height / t.halfLife)
	from, to, factor := period, uint64(height/next.halfLife), uint64(one)
	if next.halfLife != t.halfLife {
		factor = next.growth(height % next.halfLife)
		if phase := height % t.halfLife; phase > 0 {
			from, factor = from+1, t.times(factor, t.growth(t.halfLife-phase))
		}
		if factor >= 2*one {
			to, factor = to+1, factor>>1
		}
	}
	const (
		faded    = 11      // halvings, after which an arrival is under half of 1/Scale
		bias     = 64      // keeps an exponent from going below 0
		rounding = 1 << 10 // more units than the products can lose
	)
	lists, count := make([][]string, t.held), 0
	for _, list := range byPage(t) {
		for _, record := range list {
			exponent, mantissa := t.unpack(record[lowerAt:])
			if exponent+faded < period {
				continue
			}
			if exponent, mantissa = exponent+bias-from+to, t.times(mantissa, factor); mantissa >= 2*one {
				exponent, mantissa = exponent+1, mantissa>>1
			}
			if exponent == bias-1 && mantissa >= 2*one-rounding { // the least counter, but for rounding
				exponent, mantissa = bias, one
			}
			if exponent >= bias {
				counter := t.plus(zero, exponent-bias, mantissa, 0)
				lists[count] = []string{counter + counter + record[lengthAt:]}
				count++
			}
		}
	}
	return lists[:count]
}
