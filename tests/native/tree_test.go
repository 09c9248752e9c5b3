package native

import (
	"reflect"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
)

const recordSize, maxRecords, maxChildren = 20, 320, 12

// treeShape is what checkTree found in a set or a limiter.
type treeShape struct {
	leaves []string // with their notes
	depth  int
}

func (shape treeShape) records() (count int) {
	for _, leaf := range shape.leaves {
		count += len(leaf) / recordSize
	}
	return count
}

// checkTree wants a B-tree whose records are in order by their first digestSize
// bytes, after any unused places, and whose leaves have at least minRecords.
func checkTree(t require.TestingT, structure any, digestSize, minRecords int) (shape treeShape) {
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
			require.True(t, count <= maxRecords && (depth == 0 || count >= minRecords), "a leaf has %d records", count)
			require.True(t, shape.leaves == nil || shape.depth == depth, "leaves lie at different depths")
			shape.leaves, shape.depth = append(shape.leaves, leaf), depth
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
		count, order := 1+len(text)/recordSize, []byte(text[len(text)/recordSize*recordSize:])
		require.True(t, 2 <= count && count <= maxChildren, "a branch has %d children", count)
		require.Len(t, slices.Compact(slices.Sorted(slices.Values(order))), node.Len()-1, "each slot is listed once")
		for i, slot := range order {
			child, bound := node.Index(int(slot)), upTo
			if require.Equal(t, i >= count, child.IsNil(), "just the free slots are nil"); i >= count {
				continue
			} else if i < count-1 {
				bound = text[i*recordSize:][:digestSize]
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
