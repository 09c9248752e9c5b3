// Package tree is the storage of the exact structures: a B-tree of records, which
// start with a key's digest and are sorted by it. Chosen keys cannot unbalance it.
// Each structure walks it with its own copy of find, and comes here only to change
// its shape or to visit many keys.
//
// Every transaction would pay to load a declared type, so a node is one of:
//
//	string   a leaf's records, end to end; only a root is held like this
//	*any     a leaf that is an object of its own, and holds such a string
//	[]any    a branch: a string of bounds, and then slots for its children
//
// Child i has the digests above bound i-1, up to bound i. After the records or
// the bounds comes a note, which is shorter than one of them. Byte i of a branch's
// note is the slot of child i. A leaf's note is its owner's, and both halves keep it.
//
// A tree does not store the size of its records, so callers pass Record or CountRecord.
package tree

// Sizes in bytes.
const (
	Digest      = 20         // what a record is sorted by; a bound is one too
	Record      = Digest     // of a set or a limiter
	CountRecord = Digest + 8 // of counts

	// A leaf takes about 500 bytes for itself, and a byte of deposit is as dear
	// as reading and writing it 2,700 times. So leaves are large.
	MaxLeaf = 320 * Record
	MinLeaf = MaxLeaf / 4

	// A count is rewritten about ten times, and its leaf with it. So these are smaller.
	MaxCountLeaf = 160 * CountRecord
	MinCountLeaf = MaxCountLeaf / 4
)

const (
	top = "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff" // the greatest digest

	// A digest followed by justAbove sorts after that digest, and before any other that does.
	justAbove = "\x00"

	// End is above every digest.
	End = top + justAbove
)

// limits returns the least and the most bytes of records in a leaf that is not the root.
func limits(size int) (least, most int) {
	if size == CountRecord {
		return MinCountLeaf, MaxCountLeaf
	}
	return MinLeaf, MaxLeaf
}

// Seek returns the bytes taken by those of the sorted records that are below digest.
func Seek(records string, size int, digest string) int {
	low, high := 0, len(records)/size
	for low < high {
		if middle := (low + high) / 2; records[middle*size:middle*size+Digest] < digest {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low * size
}

// Open returns the records or the bounds in a node's string, and its note.
func Open(text any, size int) (records, note string) {
	content, _ := text.(string)
	end := len(content) / size * size
	return content[:end], content[end:]
}

// Records returns the records under node whose digests are from start to below
// end. It loads only the nodes that can hold them.
func Records(node any, size int, start, end string) (records string) {
	switch inner := node.(type) {
	case []any:
		for i, last := route(inner, start), route(inner, end); i <= last; i++ {
			records += Records(child(inner, i), size, start, end)
		}
		return records
	case *any:
		node = *inner
	}
	records, _ = Open(node, size)
	return records[Seek(records, size, start):Seek(records, size, end)]
}

// Leaves returns every leaf under a root, in order.
func Leaves(root *any) []*any {
	branch, ok := (*root).([]any)
	if !ok {
		return []*any{root}
	}
	var leaves []*any
	for i, count := 0, children(branch); i < count; i++ {
		node := child(branch, i)
		if leaf, ok := node.(*any); ok {
			leaves = append(leaves, leaf)
		} else {
			leaves = append(leaves, Leaves(&node)...)
		}
	}
	return leaves
}

// find returns the leaf where digest belongs, and the end of the digests that do.
func find(root *any, digest string) (leaf *any, end string) {
	leaf, end = root, End
	for branch, ok := (*root).([]any); ok; {
		i := route(branch, digest)
		if i < children(branch)-1 {
			end = branch[0].(string)[i*Digest:(i+1)*Digest] + justAbove
		}
		node := child(branch, i)
		if branch, ok = node.([]any); !ok {
			leaf = node.(*any)
		}
	}
	return leaf, end
}

func box(content any) *any { return &content }
