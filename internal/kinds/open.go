// Package kinds is what the tool knows of each kind of structure: how to build
// one from keys, open its encoding, describe it, and ask it about keys.
package kinds

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"gnosketch/go/bloom"
	"gnosketch/go/bloom/monoid"
	"gnosketch/go/countminsketch"
	"gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
)

// Hashes names each value of a Config's Hash.
var Hashes = []string{bloom.FNV1a: "fnv1a", bloom.SHA256: "sha256"}

// Latest stands for the latest height that a top-k table has seen.
const Latest = -1

// Structure is a decoded encoding.
type Structure struct {
	Kind        string // its package's name
	Description Facts
	Answer      func(key string) Facts // nil if it knows nothing of single keys
	MaxKeyLen   int                    // 0 for no limit
}

// Open decodes data. A top-k table is read at height.
func Open(data []byte, height int64) (s Structure, err error) {
	if len(data) < 4 || !bytes.HasPrefix(data, []byte("gs")) {
		return s, errNoEncoding
	}
	switch data[2] {
	case 'b':
		s, err = openFilter(data)
	case 'c':
		s, err = openSketch(data)
	case 't':
		s, err = openTable(data, height)
	case 'h':
		s, err = openDistinct(data)
	default:
		return s, errNoEncoding
	}
	if err != nil {
		return s, fmt.Errorf("the encoding is damaged, cut short, or of a later format (%w)", err)
	}
	if height != Latest && s.Kind != "decaytopk" {
		return s, fmt.Errorf("this is a %s, and only a decaytopk is read at a height", s.Kind)
	}
	s.Description = append(Facts{{"kind", s.Kind}, {"format", int(data[3])}, {"bytes", len(data)}}, s.Description...)
	return s, nil
}

var errNoEncoding = errors.New("this is not an encoding; gnosketch build, gnosketch pull and a structure's Encode make one")

func openFilter(data []byte) (Structure, error) {
	filter, err := bloom.Decode(data)
	if err != nil {
		return Structure{}, err
	}
	hash, seed, err := monoid.HashOf(data)
	var keys any = filter.Count()
	if filter.Count() == math.MaxInt64 { // every bit is set
		keys = nil
	}
	return Structure{
		Kind: "bloom",
		Description: Facts{
			{"bits", filter.Bits()}, {"hashes", filter.Hashes()}, {"hash", Hashes[hash]}, {"seed", seed},
			{"estimated_keys", keys}, {"false_positive_rate", Share(filter.FalsePositiveRate())},
		},
		Answer: func(key string) Facts { return Facts{{"contains", filter.Contains(key)}} },
	}, err
}

func openSketch(data []byte) (Structure, error) {
	sketch, err := countminsketch.Decode(data)
	if err != nil {
		return Structure{}, err
	}
	config := sketch.Config()
	return Structure{
		Kind: "countminsketch",
		Description: Facts{
			{"width", config.Width}, {"depth", config.Depth}, {"counter_bits", config.CounterBits},
			{"conservative", config.Conservative}, {"hash", Hashes[config.Hash]}, {"seed", config.Seed},
			{"total", sketch.Total()}, {"error_bound", sketch.ErrorBound()},
		},
		Answer: func(key string) Facts { return Facts{{"estimate", sketch.Estimate(key)}} },
	}, nil
}

func openTable(data []byte, height int64) (Structure, error) {
	table, err := decaytopk.Decode(data)
	if err != nil {
		return Structure{}, err
	}
	height = max(height, latestHeight(data)) // a table cannot look back
	arrivals := func(count int64) float64 { return float64(count) / decaytopk.Scale }
	bounds := func(entry decaytopk.Entry) Facts {
		return Facts{{"lower", arrivals(entry.Lower)}, {"upper", arrivals(entry.Upper)}}
	}
	config, top := table.Config(), Rows{}
	for _, entry := range table.Top(config.Capacity, height) {
		top = append(top, Row(entry.Key, bounds(entry)))
	}
	return Structure{
		Kind: "decaytopk",
		Description: Facts{
			{"capacity", config.Capacity}, {"half_life", config.HalfLife}, {"plain", config.Plain},
			{"height", height}, {"total", arrivals(table.Total(height))}, {"top", top},
		},
		Answer:    func(key string) Facts { return bounds(table.Estimate(key, height)) },
		MaxKeyLen: decaytopk.MaxKeyLen,
	}, nil
}

// latestHeight returns the third field in a sound table's header.
func latestHeight(data []byte) int64 {
	header, field := bytes.NewReader(data[4:]), uint64(0)
	for range 3 {
		field, _ = binary.ReadUvarint(header)
	}
	return int64(field)
}

func openDistinct(data []byte) (Structure, error) {
	sketch, err := hyperloglog.Decode(data)
	if err != nil {
		return Structure{}, err
	}
	return Structure{
		Kind: "hyperloglog",
		Description: Facts{
			{"precision", sketch.Config().Precision}, {"seed", sketch.Config().Seed},
			{"estimated_keys", sketch.Count()}, {"standard_error", Share(sketch.StandardError())},
		},
	}, nil
}
