package native

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom"
	cms "gnosketch/go/countminsketch"
	topk "gnosketch/go/decaytopk"
)

// These encodings are written from docs/encoding.md, with none of p/. Each bad
// one is well framed and breaks one rule.

func header(kind string, fields ...uint64) []byte {
	data := []byte("gs" + kind + "\x01")
	for _, field := range fields {
		data = binary.AppendUvarint(data, field)
	}
	return data
}

func TestSketchDecoderKeepsInvariants(t *testing.T) {
	// A sketch of one row of four 16-bit counters, whose planes are always sparse.
	sketch := func(conservative, total uint64, counters ...uint16) []byte {
		var blocks []byte
		count := byte(0)
		for plane := range byte(2) {
			var numbers []byte
			for bit := range byte(32) {
				if counters[bit/8]>>(8*plane+bit%8)&1 == 1 {
					numbers = append(numbers, 0, bit)
				}
			}
			if numbers != nil {
				blocks, count = slices.Concat(blocks, []byte{0, plane, 0, byte(len(numbers) / 2)}, numbers), count+1
			}
		}
		return slices.Concat(header("c", 4, 1, 16, conservative, 0, total), []byte{0, count}, blocks)
	}
	var manyBits []byte // 41 of the 48 in a plane of six counters
	for bit := range byte(41) {
		manyBits = append(manyBits, 0, bit)
	}
	require.NoError(t, errOf(cms.Decode(append(header("c", 6, 1, 16, 0, 0, 1276), 0, 1, 0, 0, 0, 0, 255, 255, 255, 255, 255, 1))))
	require.Equal(t, []int64{1, 0, 300, 2}, must(cms.Decode(sketch(0, 303, 1, 0, 300, 2))).Row(0))
	require.NoError(t, errOf(cms.Decode(sketch(1, 304, 1, 0, 300, 2))), "conservative, under the total")
	require.NoError(t, errOf(cms.Decode(sketch(0, 99_999, 1, 0, math.MaxUint16, 2))), "saturated, under the total")

	for name, data := range map[string][]byte{
		"row under the total":    sketch(0, 304, 1, 0, 300, 2),
		"row over the total":     sketch(1, 302, 1, 0, 300, 2),
		"empty row":              sketch(1, 1, 0, 0, 0, 0),
		"total over MaxInt64":    sketch(1, 1<<63, 1, 0, 0, 0),
		"sparse form when dense": slices.Concat(header("c", 6, 1, 16, 0, 0, 1276), []byte{0, 1, 0, 0, 0, 41}, manyBits),
		"dense form when sparse": append(header("c", 6, 1, 16, 0, 0, 1275), 0, 1, 0, 0, 0, 0, 255, 255, 255, 255, 255, 0),
		"dense form when empty":  append(header("c", 4, 1, 16, 0, 0, 0), 0, 1, 0, 0, 0, 0, 0, 0, 0, 0),
		"counter over MaxInt64":  append(header("c", 4, 1, 64, 0, 0, math.MaxInt64), 0, 1, 0, 7, 0, 1, 0, 7),
		// Width 129 at depth 2 is two pages of 65 columns, and the second has 64.
		"unused column": append(header("c", 129, 2, 64, 0, 0, 1), 0, 1, 0, 8, 0, 2, 2, 0, 2, 8),
		"padded varint": []byte("gsc\x01\x84\x00\x01\x10\x00\x00\x00\x00\x00"),
		"huge shape":    append(header("c", 1<<40, 16, 64, 0, 0, 0), 0, 0),
		"next version":  []byte("gsc\x02\x04\x01\x10\x00\x00\x00\x00\x00"),
	} {
		require.ErrorIs(t, errOf(cms.Decode(data)), cms.ErrCorrupt, name)
	}
	require.NoError(t, errOf(cms.Decode(append(header("c", 129, 2, 64, 0, 0, 1), 0, 1, 0, 8, 0, 2, 1, 0xf8, 2, 8))), "the column before the unused one")
}

func TestTableDecoderKeepsInvariants(t *testing.T) {
	counter := func(count float64) []byte {
		if count == 0 {
			return make([]byte, 16)
		}
		fraction, exponent := math.Frexp(count)
		return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, uint64(exponent-1)), uint64(fraction*(1<<63)))
	}
	record := func(key string, upper, lower float64) []byte {
		return slices.Concat(counter(upper), counter(lower), []byte{byte(len(key))}, []byte(key))
	}
	table := func(height uint64, total, floor float64, records ...[]byte) []byte {
		return slices.Concat(header("t", 3, 10, height, 9, 1, uint64(len(records))), counter(total), counter(floor), slices.Concat(records...))
	}
	a, b := record("a", 5, 3), record("b", 2, 2)
	require.Equal(t, []topk.Entry{{Key: "a", Upper: 2500, Lower: 1500}, {Key: "b", Upper: 1000, Lower: 1000}},
		must(topk.Decode(table(10, 9, 2, a, b))).Top(3, 0))

	for name, data := range map[string][]byte{
		"out of order":           table(0, 9, 2, b, a),
		"ties out of order":      table(0, 9, 2, record("c", 2, 2), b),
		"a key twice":            table(0, 9, 2, a, record("a", 2, 2)),
		"empty key":              table(0, 9, 2, a, record("", 2, 2)),
		"lower over upper":       table(0, 9, 2, a, record("b", 2, 3)),
		"interval over floor":    table(0, 9, 2, record("a", 5, 2), b),
		"upper under floor":      table(0, 9, 2, a, record("b", 1, 1)),
		"uppers over total":      table(0, 6, 0, record("a", 5, 5), b),
		"free place over total":  table(0, 8, 2, a, b),
		"total under an arrival": table(50, 9, 2, a, b),
		"over capacity":          table(0, 99, 2, a, b, record("c", 2, 2), record("d", 2, 2)),
	} {
		require.ErrorIs(t, errOf(topk.Decode(data)), topk.ErrCorrupt, name)
	}
}

// Bits crowded into few words must not make a block larger, or dearer to read,
// than its plain bytes.
func TestCrowdedBlocksAreDense(t *testing.T) {
	const size, most = 1200, 600
	start := append(header("b", 8*size, 7, 0), 0, 1, 0, 0)
	for _, set := range []int{most, most + 1} {
		sparse, dense := binary.BigEndian.AppendUint16(slices.Clone(start), uint16(set)), make([]byte, 2+size)
		for bit := range set {
			sparse = binary.BigEndian.AppendUint16(sparse, uint16(bit))
			dense[2+bit/8] |= 1 << (bit % 8)
		}
		good, bad := sparse, slices.Concat(start, dense)
		if set > most {
			good, bad = bad, good
		}
		require.Equal(t, good, must(bloom.Decode(good)).Encode())
		require.ErrorIs(t, errOf(bloom.Decode(bad)), bloom.ErrCorrupt)
	}
	require.ErrorIs(t, errOf(bloom.Decode(append(header("b", 8, 41, 0), 0, 0))), bloom.ErrCorrupt, "more hashes than any filter has")
}

func TestMergeNeverMakesATableThatWouldNotDecode(t *testing.T) {
	total := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, 1<<32), 1<<62)
	data := slices.Concat(header("t", 3, 10, 0, 1, 0, 0), total, make([]byte, 16))
	table := must(topk.Decode(data))
	require.ErrorIs(t, table.Merge(table), topk.ErrCorrupt)
	require.Equal(t, data, table.Encode())
}
