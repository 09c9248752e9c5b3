// Package kinds is what the tool knows of each kind of structure: how to build
// one from keys, open its encoding, describe it, and ask it about keys.
package kinds

import (
	"bytes"
	"errors"
	"fmt"

	"gnosketch/go/bloom"
	"gnosketch/go/countminsketch"
	"gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keyset"
	"gnosketch/go/throttle"
)

// Hashes names each value of a Config's Hash.
var Hashes = []string{bloom.FNV1a: "fnv1a", bloom.SHA256: "sha256"}

// MaxKeyLen is the longest key, in bytes, of each kind that has a limit.
var MaxKeyLen = map[string]int{"decaytopk": decaytopk.MaxKeyLen}

// Latest stands for the latest height that a top-k table or a limiter has seen.
const Latest = -1

// Structure is a decoded encoding.
type Structure struct {
	Kind        string // its package's name
	Description Facts
	Answer      func(key string) Facts // nil if it knows nothing of single keys
}

// Open decodes data. A top-k table or a limiter is read at height.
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
	case 's':
		s, err = openSet(data)
	case 'l':
		s, err = openLimiter(data, height)
	default:
		return s, errNoEncoding
	}
	if err != nil {
		return s, fmt.Errorf("the encoding is damaged, cut short, or of a later format (%w)", err)
	}
	if height != Latest && s.Kind != "decaytopk" && s.Kind != "throttle" {
		return s, fmt.Errorf("this is a %s, and only a decaytopk or a throttle is read at a height", s.Kind)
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
	numbers := Filter{Bits: filter.Bits(), Hashes: filter.Hashes(), Count: filter.Count(), Rate: filter.FalsePositiveRate()}
	numbers.Hash, numbers.Seed = filter.Hashing()
	return Structure{
		Kind:        "bloom",
		Description: numbers.Describe(),
		Answer:      func(key string) Facts { return Facts{{"contains", filter.Contains(key)}} },
	}, nil
}

func openSketch(data []byte) (Structure, error) {
	sketch, err := countminsketch.Decode(data)
	if err != nil {
		return Structure{}, err
	}
	numbers := Sketch{Config: sketch.Config(), Total: sketch.Total(), ErrorBound: sketch.ErrorBound()}
	for _, key := range Strangers {
		numbers.Overcounts = append(numbers.Overcounts, sketch.Estimate(key))
	}
	return Structure{
		Kind:        "countminsketch",
		Description: numbers.Describe(),
		Answer:      func(key string) Facts { return Facts{{"estimate", sketch.Estimate(key)}} },
	}, nil
}

func openTable(data []byte, height int64) (Structure, error) {
	table, err := decaytopk.Decode(data)
	if err != nil {
		return Structure{}, err
	}
	height = max(height, table.Height()) // a table cannot look back
	top := table.Top(decaytopk.MaxCapacity, height)
	return Structure{
		Kind:        "decaytopk",
		Description: Table{Config: table.Config(), Height: height, Total: table.Total(height), Keys: len(top), Top: top}.Describe(),
		Answer:      func(key string) Facts { return bounds(table.Estimate(key, height)) },
	}, nil
}

func openDistinct(data []byte) (Structure, error) {
	sketch, err := hyperloglog.Decode(data)
	if err != nil {
		return Structure{}, err
	}
	return Structure{
		Kind:        "hyperloglog",
		Description: Distinct{Config: sketch.Config(), Count: sketch.Count(), StandardError: sketch.StandardError()}.Describe(),
	}, nil
}

func openSet(data []byte) (Structure, error) {
	set, err := keyset.Decode(data)
	if err != nil {
		return Structure{}, err
	}
	return Structure{
		Kind:        "keyset",
		Description: Set(set.Len()).Describe(),
		Answer:      func(key string) Facts { return Facts{{"contains", set.Contains(key)}} },
	}, nil
}

func openLimiter(data []byte, height int64) (Structure, error) {
	limiter, err := throttle.Decode(data)
	if err != nil {
		return Structure{}, err
	}
	height = max(height, limiter.Height()) // nor can a limiter look back
	return Structure{
		Kind:        "throttle",
		Description: Limiter{Config: limiter.Config(), Height: height, Overflows: limiter.Overflows(), Keys: limiter.Len()}.Describe(),
		Answer: func(key string) Facts {
			return Facts{{"remaining", limiter.Remaining(key, height)}, {"retry_after", limiter.RetryAfter(key, 1, height)}}
		},
	}, nil
}
