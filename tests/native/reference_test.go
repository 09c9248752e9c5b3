package native

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math/bits"
	"reflect"
	"slices"
)

// This is a second implementation of docs/encoding.md, with nothing from p/. The
// vectors in the gno tests come from it.

func referenceMix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// referenceFNV is Go's own FNV-1a, started from the offset basis xor seed.
func referenceFNV(input []byte, seed uint64) uint64 {
	h := fnv.New64a()
	state := binary.BigEndian.AppendUint64([]byte("fnv\x04"), h.Sum64()^seed)
	if err := h.(interface{ UnmarshalBinary([]byte) error }).UnmarshalBinary(state); err != nil {
		panic(err)
	}
	h.Write(input)
	return h.Sum64()
}

func referenceHash(key string, seed uint64, hash int) uint64 {
	if hash == 1 {
		digest := sha256.Sum256(fmt.Appendf(nil, "%d:%s", seed, key))
		return binary.BigEndian.Uint64(digest[:])
	}
	input := []byte(key)
	if digest := sha256.Sum256(input); len(input) > 64 {
		input = digest[:]
	}
	return referenceMix(referenceFNV(input, seed))
}

func referenceDraw(hash uint64, i int) uint64 {
	return referenceMix(hash + uint64(i+1)*0x9e3779b97f4a7c15)
}

func referencePages(n int) int {
	switch {
	case n <= 8192:
		return (n + 2047) / 2048
	case n < 24_576:
		return 4
	case n < 131_072:
		return n / 3072
	}
	return n / 4096
}

// referenceColumns returns a key's column in each row, and the number of pages,
// for counters of that many bytes.
func referenceColumns(hash uint64, width, depth, counterBytes int) (columns []int, pages int) {
	pages = max(1, min(referencePages(width*depth*counterBytes), width/64))
	page := int(hash%uint64(width)) % pages
	for r := range depth {
		columns = append(columns, page+pages*int(referenceDraw(hash, r)%uint64((width-page+pages-1)/pages)))
	}
	return columns, pages
}

// referenceProbe sets a key's bits in a filter's pages.
func referenceProbe(pages [][]byte, hash uint64, hashes int) {
	page := pages[hash%uint64(len(pages))]
	for i := range hashes {
		bit := referenceDraw(hash, i) % uint64(8*len(page))
		page[bit/8] |= 1 << (bit % 8)
	}
}

func header(kind string, format byte, fields ...uint64) []byte {
	data := append([]byte("gs"+kind), format)
	for _, field := range fields {
		data = binary.AppendUvarint(data, field)
	}
	return data
}

func referenceBody(blocks [][]byte) []byte {
	var body []byte
	present := uint16(0)
	for index, block := range blocks {
		var numbers []byte
		for at, b := range block {
			for ; b != 0; b &= b - 1 {
				numbers = binary.BigEndian.AppendUint16(numbers, uint16(8*at+bits.TrailingZeros8(b)))
			}
		}
		if numbers == nil {
			continue
		}
		present, body = present+1, binary.BigEndian.AppendUint16(body, uint16(index))
		if set := len(numbers) / 2; set <= 40 {
			body = slices.Concat(body, []byte{0, byte(set)}, numbers)
		} else {
			body = slices.Concat(body, []byte{0, 0}, block)
		}
	}
	return append(binary.BigEndian.AppendUint16(nil, present), body...)
}

func blankBlocks(count, size int) [][]byte {
	blocks := make([][]byte, count)
	for i := range blocks {
		blocks[i] = make([]byte, size)
	}
	return blocks
}

// storedPages returns the pages of a structure that has no encoding: those under
// its four roots, in turn.
func storedPages(structure any) (pages [][]byte) {
	var under func(node reflect.Value) [][]byte
	under = func(node reflect.Value) (found [][]byte) {
		switch {
		case !node.IsValid():
		case node.Type().Elem().Kind() == reflect.Uint8:
			found = append(found, node.Bytes())
		default:
			for i := range node.Len() {
				found = append(found, under(node.Index(i))...)
			}
		}
		return found
	}
	var roots [4][][]byte
	for r := range roots {
		roots[r] = under(reflect.ValueOf(structure).Elem().FieldByName(fmt.Sprint("root", r)).Elem())
	}
	for p := 0; p/4 < len(roots[p%4]); p++ {
		pages = append(pages, roots[p%4][p/4])
	}
	return pages
}
