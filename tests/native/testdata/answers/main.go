// Answers prints what the packages of go/ say to fixed inputs, so that builds for
// two processors can be compared. Each line names its call.
package main

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gnosketch/go/addrkey"
	"gnosketch/go/bloom"
	"gnosketch/go/bloom/monoid"
	seen "gnosketch/go/bloom/window"
	cms "gnosketch/go/countminsketch"
	counts "gnosketch/go/countminsketch/window"
	topk "gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/go/throttle"
)

func main() {
	sketch, filter, table := cms.MustNew(300, 3), bloom.MustNew(3000, 0.01), topk.MustNew(20, 1<<33)
	distinct, set, limiter := hyperloglog.MustNew(9), keyset.New(), throttle.MustNew(8, 1<<20, 1<<29)
	recent, lately := counts.MustNew(300, 3, 1<<35), seen.MustNew(100, 0.01, 1<<35)
	exact := keycount.New()
	var key string
	var height int64
	for i := range int64(500) {
		key, height = strconv.FormatInt(i*i%199, 10), i<<31
		sketch.AddN(key, i<<40)
		table.AddN(key, i<<30, height)
		recent.AddN(key, i<<40, height)
		distinct.Add(key)
		exact.AddN(key, i<<40)
		fmt.Println(i, "countminsketch Estimate, ErrorBound:", sketch.Estimate(key), sketch.ErrorBound())
		fmt.Println(i, "bloom Add, Count, FalsePositiveRate:", filter.Add(key), filter.Count(), filter.FalsePositiveRate())
		fmt.Println(i, "decaytopk Estimate:", table.Estimate(key, height))
		fmt.Println(i, "hyperloglog Count:", distinct.Count())
		fmt.Println(i, "keyset Add:", set.Add(key))
		fmt.Println(i, "keycount Get:", exact.Get(key))
		fmt.Println(i, "throttle AllowN, RetryAfter:", limiter.AllowN(key, i<<11, height), limiter.RetryAfter(key, 1<<20, height))
		fmt.Println(i, "countminsketch/window Estimate:", recent.Estimate(key, height))
		fmt.Println(i, "bloom/window Add, FalsePositiveRate:", lately.Add(key, height), lately.FalsePositiveRate(height))
	}
	for _, spelling := range []string{"g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq", "G1U7Y667Z64X2H7VC6FMPCPRGEY4CK233JGJ7F8Z"} {
		fmt.Println("addrkey MustParse:", addrkey.MustParse(spelling))
	}
	fmt.Println("countminsketch Merge:", sketch.Merge(sketch))
	fmt.Println("decaytopk Merge, SetConfig:", table.Merge(table), table.SetConfig(topk.Config{Capacity: 9, HalfLife: 77}, height))
	fmt.Println("throttle SetConfig:", limiter.SetConfig(throttle.Config{Callers: 8, Limit: 3, Blocks: 999_999_937}, height))

	forge("countminsketch.DecodeConfig", sketch.Encode(), 7, func(data []byte) string { return fmt.Sprint(cms.DecodeConfig(data)) })
	forge("countminsketch.Decode", sketch.Encode(), 7, decodeWith(cms.Decode))
	forge("bloom.DecodeShape", filter.Encode(), 4, func(data []byte) string { return fmt.Sprint(bloom.DecodeShape(data)) })
	forge("bloom.Decode", filter.Encode(), 4, decodeWith(bloom.Decode))
	forge("monoid.Inspect", filter.Encode(), 4, func(data []byte) string { return fmt.Sprint(monoid.Inspect(data)) })
	forge("monoid.Contains", filter.Encode(), 4, func(data []byte) string { return fmt.Sprint(monoid.Contains(data, key)) })
	forge("decaytopk.Decode", table.Encode(), 7, decodeWith(topk.Decode))
	forge("hyperloglog.Decode", distinct.Encode(), 2, decodeWith(hyperloglog.Decode))
	forge("keyset.Decode", set.Encode(), 1, decodeWith(keyset.Decode))
	forge("keycount.Decode", exact.Encode(), 1, decodeWith(keycount.Decode))
	forge("throttle.Decode", limiter.Encode(), 10, decodeWith(throttle.Decode))
	for _, n := range []int{3, math.MaxInt32} {
		piece, _ := set.EncodePiece(n-1, n)
		forge("keyset LoadPiece", piece, 3, func(data []byte) string { return fmt.Sprint(set.LoadPiece(n-1, n, data), set.Len()) })
		piece, _ = exact.EncodePiece(n-1, n)
		forge("keycount LoadPiece", piece, 3, func(data []byte) string { return fmt.Sprint(exact.LoadPiece(n-1, n, data), exact.Len()) })
	}
}

// forge prints what a call says of an encoding, and then of each field of its header with
// high bits added, which a conversion to a 32-bit int would drop.
func forge(name string, data []byte, fields int, call func([]byte) string) {
	fmt.Printf("%s: %s\n", name, call(data))
	at := 4
	for i := range fields {
		field, size := binary.Uvarint(data[at:])
		for _, high := range []uint64{1 << 30, 1 << 31, 1 << 32, 1 << 63, math.MaxUint32 << 32} {
			forged := slices.Concat(data[:at], binary.AppendUvarint(nil, field|high), data[at+size:])
			fmt.Printf("%s with %#x in field %d: %s\n", name, high, i, call(forged))
		}
		at += size
	}
}

// decodeWith returns a call that gives decode's error, or a digest of what it decoded.
func decodeWith[T interface{ Encode() []byte }](decode func([]byte) (T, error)) func([]byte) string {
	return func(data []byte) string {
		decoded, err := decode(data)
		if err != nil {
			return err.Error()
		}
		return fmt.Sprintf("%x", sha256.Sum256(decoded.Encode()))
	}
}
