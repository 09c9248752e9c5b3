package kinds

import (
	"errors"
	"fmt"
	"hash/maphash"

	"gnosketch/go/bloom"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keycount"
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

// The most keys whose encoding is within maxBytes. Tests lower them.
var (
	maxSetKeys   = (maxBytes - headerRoom) / digestBytes
	maxCountKeys = (maxBytes - headerRoom) / (digestBytes + countBytes)
)

// The parts of an exact structure's encoding.
const headerRoom, digestBytes, countBytes = 8, 20, 8

func tooManyKeys(most int) error {
	return errors.New(terminal.English.Sprintf("with this key the encoding would pass its limit of %d MiB, which holds %d keys; split the list, or build a bloom filter", maxBytes>>20, most))
}

// BuildSet builds an exact set.
func BuildSet(keys keyfile.Source) ([]byte, error) {
	set := keyset.New()
	err := keys(func(a keyfile.Arrival) error {
		set.Add(a.Key)
		if set.Len() > maxSetKeys {
			return tooManyKeys(maxSetKeys)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return set.Encode(), nil
}

// BuildCounts builds exact counts. It adds up those of one key, and calls repeated each time that it does.
func BuildCounts(keys keyfile.Source, repeated func(keyfile.Arrival)) ([]byte, error) {
	counts := keycount.New()
	err := keys(func(a keyfile.Arrival) error {
		sum, err := counts.AddN(a.Key, a.Count)
		if err != nil {
			return fmt.Errorf("the counts of %s come to too much (%w); give them in a larger unit", keyfile.Quote(a.Key), err)
		}
		if sum > a.Count {
			repeated(a)
		}
		if counts.Len() > maxCountKeys {
			return tooManyKeys(maxCountKeys)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return counts.Encode(), nil
}

// Fill adds each key to a structure, and returns its encoding.
func Fill(structure interface{ Encode() []byte }, keys keyfile.Source, add func(keyfile.Arrival)) ([]byte, error) {
	if err := keys.Each(add); err != nil {
		return nil, err
	}
	return structure.Encode(), nil
}
