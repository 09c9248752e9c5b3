// Answers prints what the packages of go/ say to fixed inputs, so that builds for
// two processors can be compared.
package main

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gnosketch/go/bloom"
	"gnosketch/go/bloom/monoid"
	seen "gnosketch/go/bloom/window"
	cms "gnosketch/go/countminsketch"
	counts "gnosketch/go/countminsketch/window"
	topk "gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keyset"
	"gnosketch/go/throttle"
)

func main() {
	sketch, filter, table := cms.MustNew(300, 3), bloom.MustNew(3000, 0.01), topk.MustNew(20, 1<<33)
	distinct, set, limiter := hyperloglog.MustNew(9), keyset.New(), throttle.MustNew(8, 1<<20, 1<<29)
	recent, lately := counts.MustNew(300, 3, 1<<35), seen.MustNew(100, 0.01, 1<<35)
	var key string
	var height int64
	for i := range int64(500) {
		key, height = strconv.FormatInt(i*i%199, 10), i<<31
		sketch.AddN(key, i<<40)
		table.AddN(key, i<<30, height)
		recent.AddN(key, i<<40, height)
		distinct.Add(key)
		fmt.Println(sketch.Estimate(key), sketch.ErrorBound(), filter.Add(key), filter.Count(), filter.FalsePositiveRate(),
			table.Estimate(key, height), distinct.Count(), set.Add(key), limiter.AllowN(key, i<<11, height),
			limiter.RetryAfter(key, 1<<20, height), recent.Estimate(key, height), lately.Add(key, height), lately.FalsePositiveRate(height))
	}
	fmt.Println(sketch.Merge(sketch), table.Merge(table), table.SetConfig(topk.Config{Capacity: 9, HalfLife: 77}, height),
		limiter.SetConfig(throttle.Config{Callers: 8, Limit: 3, Blocks: 999_999_937}, height))

	forge(sketch.Encode(), 7, func(data []byte) { fmt.Println(cms.DecodeConfig(data)); show(cms.Decode(data)) })
	forge(filter.Encode(), 4, func(data []byte) {
		fmt.Println(bloom.DecodeShape(data))
		fmt.Println(monoid.Inspect(data))
		fmt.Println(monoid.Contains(data, key))
		show(bloom.Decode(data))
	})
	forge(table.Encode(), 7, func(data []byte) { show(topk.Decode(data)) })
	forge(distinct.Encode(), 2, func(data []byte) { show(hyperloglog.Decode(data)) })
	forge(set.Encode(), 1, func(data []byte) { show(keyset.Decode(data)) })
	forge(limiter.Encode(), 10, func(data []byte) { show(throttle.Decode(data)) })
}

// forge gives decode an encoding, and then each field of its header with high bits
// added, which a conversion to a 32-bit int would drop.
func forge(data []byte, fields int, decode func([]byte)) {
	decode(data)
	at := 4
	for range fields {
		field, size := binary.Uvarint(data[at:])
		for _, high := range []uint64{1 << 30, 1 << 31, 1 << 32, 1 << 63, math.MaxUint32 << 32} {
			decode(slices.Concat(data[:at], binary.AppendUvarint(nil, field|high), data[at+size:]))
		}
		at += size
	}
}

func show[T interface{ Encode() []byte }](decoded T, err error) {
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%x\n", sha256.Sum256(decoded.Encode()))
}
