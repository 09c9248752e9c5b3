package kinds

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"

	"gnosketch/go/bloom"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keycount"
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
	data, err := Fill(filter, keys, func(a keyfile.Arrival) {
		filter.Add(a.Key)
		if overfill {
			return
		}
		beyond.Add(a.Key)
		if len(seen) <= config.Capacity {
			seen[maphash.String(seed, a.Key)] = struct{}{}
		}
	})
	if err == nil && len(seen) > config.Capacity {
		return nil, errors.New(terminal.English.Sprintf(
			"there are more distinct keys than the capacity of %d (about %d), so the false-positive rate would be %.3g%%; raise -capacity, or accept that with -overfill",
			config.Capacity, max(beyond.Count(), int64(len(seen))), 100*filter.FalsePositiveRate()))
	}
	return data, err
}

// BuildCounts builds exact counts. It adds up those of one key, and calls repeated each time that it does.
func BuildCounts(keys keyfile.Source, repeated func(keyfile.Arrival)) ([]byte, error) {
	counts := keycount.New()
	var refused error
	data, err := Fill(counts, keys, func(a keyfile.Arrival) {
		if sum, err := counts.AddN(a.Key, a.Count); err != nil {
			refused = cmp.Or(refused, fmt.Errorf("the counts of %s come to too much: %w", keyfile.Quote(a.Key), err))
		} else if sum > a.Count {
			repeated(a)
		}
	})
	return data, cmp.Or(err, refused)
}

// Fill adds each key to a structure, and returns its encoding.
func Fill(structure interface{ Encode() []byte }, keys keyfile.Source, add func(keyfile.Arrival)) ([]byte, error) {
	if err := keys(add); err != nil {
		return nil, err
	}
	return structure.Encode(), nil
}
