package kinds

import (
	"cmp"
	"errors"
	"hash/maphash"

	"gnosketch/go/bloom"
	"gnosketch/go/countminsketch"
	"gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keyset"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/terminal"
)

// BuildFilter builds a Bloom filter. Unless overfill is set, it refuses more distinct
// keys than the capacity.
func BuildFilter(config bloom.Config, overfill bool, keys keyfile.Source) ([]byte, error) {
	filter, err := bloom.NewWith(config)
	if err != nil {
		return nil, err
	}
	// The filter cannot count them itself: it takes a false positive for a repeat.
	seen, seed, beyond := map[uint64]struct{}{}, maphash.MakeSeed(), hyperloglog.NewDefault()
	err = keys(func(a keyfile.Arrival) {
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
	if err := keys(func(a keyfile.Arrival) { sketch.AddN(a.Key, a.Count) }); err != nil { // a count is at least 1
		return nil, err
	}
	return sketch.Encode(), nil
}

// BuildTable builds a top-k table. A key that has no height arrives at height.
func BuildTable(config decaytopk.Config, height int64, keys keyfile.Source) ([]byte, error) {
	table, err := decaytopk.NewWith(config)
	if err != nil {
		return nil, err
	}
	var refused error
	err = keys(func(a keyfile.Arrival) {
		_, err := table.AddN(a.Key, a.Count, cmp.Or(a.Height, height))
		refused = cmp.Or(refused, err)
	})
	if err := cmp.Or(err, refused); err != nil {
		return nil, err
	}
	return table.Encode(), nil
}

// BuildDistinct builds a HyperLogLog sketch.
func BuildDistinct(config hyperloglog.Config, keys keyfile.Source) ([]byte, error) {
	sketch, err := hyperloglog.NewWith(config)
	if err != nil {
		return nil, err
	}
	if err := keys(func(a keyfile.Arrival) { sketch.Add(a.Key) }); err != nil {
		return nil, err
	}
	return sketch.Encode(), nil
}

// BuildSet builds an exact set.
func BuildSet(keys keyfile.Source) ([]byte, error) {
	set := keyset.New()
	if err := keys(func(a keyfile.Arrival) { set.Add(a.Key) }); err != nil {
		return nil, err
	}
	return set.Encode(), nil
}
