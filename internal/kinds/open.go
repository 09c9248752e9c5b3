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
	"gnosketch/go/keycount"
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
		s, err = open(data, bloom.Decode, viewFilter)
	case 'c':
		s, err = open(data, countminsketch.Decode, viewSketch)
	case 't':
		s, err = open(data, decaytopk.Decode, func(table *decaytopk.Table) Structure { return viewTable(table, height) })
	case 'h':
		s, err = open(data, hyperloglog.Decode, viewDistinct)
	case 's':
		s, err = open(data, keyset.Decode, viewSet)
	case 'k':
		s, err = open(data, keycount.Decode, viewCounts)
	case 'l':
		s, err = open(data, throttle.Decode, func(limiter *throttle.Limiter) Structure { return viewLimiter(limiter, height) })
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

func open[T any](data []byte, decode func([]byte) (T, error), view func(T) Structure) (Structure, error) {
	decoded, err := decode(data)
	if err != nil {
		return Structure{}, err
	}
	return view(decoded), nil
}

func viewFilter(filter *bloom.Filter) Structure {
	numbers := Filter{Bits: filter.Bits(), Hashes: filter.Hashes(), Count: filter.Count(), Rate: filter.FalsePositiveRate()}
	numbers.Hash, numbers.Seed = filter.Hashing()
	return Structure{
		Kind:        "bloom",
		Description: numbers.Describe(),
		Answer:      func(key string) Facts { return Facts{{"contains", filter.Contains(key)}} },
	}
}

func viewSketch(sketch *countminsketch.Sketch) Structure {
	numbers := Sketch{Config: sketch.Config(), Total: sketch.Total(), ErrorBound: sketch.ErrorBound()}
	for _, key := range Strangers {
		numbers.Overcounts = append(numbers.Overcounts, sketch.Estimate(key))
	}
	return Structure{
		Kind:        "countminsketch",
		Description: numbers.Describe(),
		Answer:      func(key string) Facts { return Facts{{"estimate", sketch.Estimate(key)}} },
	}
}

func viewTable(table *decaytopk.Table, height int64) Structure {
	height = max(height, table.Height()) // a table cannot look back
	return Structure{
		Kind:        "decaytopk",
		Description: describeTable(table, height),
		Answer:      func(key string) Facts { return bounds(table.Estimate(key, height)) },
	}
}

func viewDistinct(sketch *hyperloglog.Sketch) Structure {
	return Structure{Kind: "hyperloglog", Description: describeDistinct(sketch)}
}

func viewSet(set *keyset.Set) Structure {
	return Structure{
		Kind:        "keyset",
		Description: DescribeExact(set.Len()),
		Answer:      func(key string) Facts { return Facts{{"contains", set.Contains(key)}} },
	}
}

func viewCounts(counts *keycount.Counts) Structure {
	return Structure{
		Kind:        "keycount",
		Description: DescribeExact(counts.Len()),
		Answer:      func(key string) Facts { return Facts{{"count", counts.Get(key)}} },
	}
}

func viewLimiter(limiter *throttle.Limiter, height int64) Structure {
	height = max(height, limiter.Height()) // nor can a limiter look back
	return Structure{
		Kind:        "throttle",
		Description: Limiter{Config: limiter.Config(), Height: height, Overflows: limiter.Overflows(), Keys: limiter.Len()}.Describe(),
		Answer: func(key string) Facts {
			return Facts{{"remaining", limiter.Remaining(key, height)}, {"retry_after", limiter.RetryAfter(key, 1, height)}}
		},
	}
}
