package kinds

// Each builder returns the encoding of a structure that holds the keys.

import (
	"errors"
	"fmt"
	"hash/maphash"

	"gnosketch/go/bloom"
	"gnosketch/go/countminsketch"
	"gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/terminal"
)

// BuildFilter refuses more distinct keys than the capacity, unless overfill is set.
func BuildFilter(config bloom.Config, overfill bool, keys keyfile.Source) ([]byte, error) {
	filter, err := bloom.NewWith(config)
	if err != nil {
		return nil, err
	}
	// The filter cannot count them itself: it takes a false positive for a repeat.
	seen := map[uint64]struct{}{}
	seed := maphash.MakeSeed()
	beyond := hyperloglog.NewDefault()
	err = keys.Each(func(a keyfile.Arrival) {
		filter.Add(a.Key)
		if overfill {
			return
		}
		beyond.Add(a.Key)
		if len(seen) <= config.Capacity {
			seen[maphash.String(seed, a.Key)] = struct{}{}
		}
	})
	if err != nil {
		return nil, err
	}
	if len(seen) > config.Capacity {
		return nil, errors.New(terminal.English.Sprintf(
			"there are more distinct keys than the capacity of %d (about %d), so the false-positive rate would be %.3g%%; raise -capacity, or accept that with -overfill",
			config.Capacity, max(beyond.Count(), int64(len(seen))), 100*filter.FalsePositiveRate()))
	}
	return filter.Encode(), nil
}

// BuildSketch builds a count-min sketch.
func BuildSketch(config countminsketch.Config, keys keyfile.Source) ([]byte, error) {
	sketch, err := countminsketch.NewWith(config)
	if err != nil {
		return nil, err
	}
	return fill(sketch, keys, func(a keyfile.Arrival) error { return sketch.AddN(a.Key, a.Count) })
}

// BuildTable builds a top-k table, in which no key arrives before height.
func BuildTable(config decaytopk.Config, height int64, keys keyfile.Source) ([]byte, error) {
	table, err := decaytopk.NewWith(config)
	if err != nil {
		return nil, err
	}
	return fill(table, keys, func(a keyfile.Arrival) error {
		_, err := table.AddN(a.Key, a.Count, max(a.Height, height))
		return err
	})
}

// BuildDistinct builds a HyperLogLog.
func BuildDistinct(config hyperloglog.Config, keys keyfile.Source) ([]byte, error) {
	sketch, err := hyperloglog.NewWith(config)
	if err != nil {
		return nil, err
	}
	return fill(sketch, keys, func(a keyfile.Arrival) error {
		sketch.Add(a.Key)
		return nil
	})
}

// BuildSet builds an exact set.
func BuildSet(keys keyfile.Source) ([]byte, error) {
	set := keyset.New()
	content := wrapSet(set)
	return fill(content, keys, func(a keyfile.Arrival) error {
		set.Add(a.Key)
		return content.checkSize()
	})
}

// BuildCounts builds exact counts. It adds up those of one key, and calls repeated each time that it does.
func BuildCounts(keys keyfile.Source, repeated func(keyfile.Arrival)) ([]byte, error) {
	counts := keycount.New()
	content := wrapCounts(counts)
	return fill(content, keys, func(a keyfile.Arrival) error {
		sum, err := counts.AddN(a.Key, a.Count)
		if err != nil {
			return fmt.Errorf("the counts of %s come to too much (%w); give them in a larger unit", keyfile.Quote(a.Key), err)
		}
		if sum > a.Count {
			repeated(a)
		}
		return content.checkSize()
	})
}

func (c exactContent) checkSize() error {
	const headerBytes = magicBytes + 4 // with a number of keys under 2^28
	most := (maxBytes - headerBytes) / c.recordSize
	if c.Len() <= most {
		return nil
	}
	return errors.New(terminal.English.Sprintf("with this key the encoding would pass its limit of %d MiB, which holds %d keys; split the list into several", maxBytes>>20, most))
}

func fill(structure interface{ Encode() []byte }, keys keyfile.Source, add func(keyfile.Arrival) error) ([]byte, error) {
	if err := keys(add); err != nil {
		return nil, err
	}
	return structure.Encode(), nil
}
