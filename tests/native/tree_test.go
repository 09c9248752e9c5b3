package native

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const boundSize, maxChildren = 20, 12

// treeLayout gives the bytes of a record and of its digest, and the records in a leaf.
type treeLayout struct{ record, digest, least, most int }

var (
	setLayout     = treeLayout{20, 20, 80, 320}
	countsLayout  = treeLayout{28, 20, 48, 192}
	limiterLayout = treeLayout{20, 12, 1, 320}
)

// exactEncoding follows docs/encoding.md: the kind, the fields, the number of records, and those.
func exactEncoding(kind string, records []string, fields ...uint64) []byte {
	data := []byte(kind)
	for _, field := range append(fields, uint64(len(records))) {
		data = binary.AppendUvarint(data, field)
	}
	return append(data, strings.Join(records, "")...)
}

// runsOf draws consecutive keys: as many as one of lengths, or up to the last.
func runsOf(keys []string, lengths ...int) *rapid.Generator[[]string] {
	return rapid.Custom(func(t *rapid.T) []string {
		start := rapid.IntRange(0, len(keys)).Draw(t, "start")
		return keys[start:min(len(keys), start+rapid.SampledFrom(lengths).Draw(t, "count"))]
	})
}

// treeShape is what checkTree found in an exact structure.
type treeShape struct {
	leaves         []string // with their notes
	records, depth int
}

// checkTree wants a B-tree whose records are in order by their digests, after any unused places.
func checkTree(t require.TestingT, structure any, layout treeLayout) (shape treeShape) {
	recordSize, digestSize := layout.record, layout.digest
	unused := strings.Repeat("\x00", recordSize)
	var visit func(node reflect.Value, above, upTo string, depth int)
	visit = func(node reflect.Value, above, upTo string, depth int) {
		if node.Kind() != reflect.Slice {
			require.Equal(t, depth > 0, node.Kind() == reflect.Pointer, "a leaf is an object, unless it is the root")
			if depth > 0 {
				node = node.Elem().Elem()
			}
			leaf := node.String()
			count := len(leaf) / recordSize
			require.True(t, count <= layout.most && (depth == 0 || count >= layout.least), "a leaf has %d records", count)
			require.True(t, shape.leaves == nil || shape.depth == depth, "leaves lie at different depths")
			shape = treeShape{append(shape.leaves, leaf), shape.records + count, depth}
			for strings.HasPrefix(leaf, unused) {
				leaf = leaf[recordSize:]
			}
			for ; len(leaf) >= recordSize; above, leaf = leaf[:digestSize], leaf[recordSize:] {
				if digest := leaf[:digestSize]; digest <= above || digest > upTo {
					require.Fail(t, "out of order", "%x is not above %x and up to %x", digest, above, upTo)
				}
			}
			return
		}

		text := node.Index(0).Elem().String()
		count, order := 1+len(text)/boundSize, []byte(text[len(text)/boundSize*boundSize:])
		require.True(t, 2 <= count && count <= maxChildren, "a branch has %d children", count)
		require.Len(t, slices.Compact(slices.Sorted(slices.Values(order))), node.Len()-1, "each slot is listed once")
		for i, slot := range order {
			child, bound := node.Index(int(slot)), upTo
			if require.Equal(t, i >= count, child.IsNil(), "just the free slots are nil"); i >= count {
				continue
			} else if i < count-1 {
				bound = text[i*boundSize:][:digestSize]
			}
			visit(child.Elem(), above, bound, depth+1)
			above = bound
		}
	}
	if root := reflect.ValueOf(structure).Elem().FieldByName("root"); !root.IsNil() {
		visit(root.Elem(), "", strings.Repeat("\xff", digestSize), 0)
	}
	return shape
}
