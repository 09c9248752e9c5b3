// Package tree is the storage of the exact structures: a B-tree of records, which
// start with a key's digest and are sorted by it. Chosen keys cannot unbalance it.
// Each structure walks it with its own copy of find, and comes here only to change
// its shape or to visit many keys.
//
// Every transaction would pay to load the type of a stored value, so a node is one of:
//
//	string   a leaf's records, end to end; only a root is held like this
//	*any     a leaf that is an object of its own, and holds such a string
//	[]any    a branch: a string of bounds, and then slots for its children
//
// Child i has the digests above bound i-1, up to bound i. After the records or
// the bounds comes a note, which is shorter than one of them. Byte i of a branch's
// note is the slot of child i. A leaf's note is its owner's, and both halves keep it.
//
// A slice of a string costs gas by its length, so loops over many leaves keep offsets.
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
	// Of the sizes from 96 to 320, this cost least in gas and deposit, though all were within 2%.
	MaxCountLeaf = 192 * CountRecord
	MinCountLeaf = MaxCountLeaf / 4
)

// Layout is the size of a tree's records, which the tree does not store. Most of
// this package is its methods, because a function takes a deposit and a method none.
type Layout int

const (
	Narrow Layout = Record // serves for bounds too
	Wide   Layout = CountRecord
)

const (
	top = "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff" // the greatest digest

	// A digest followed by justAbove sorts after that digest, and before any other that does.
	justAbove = "\x00"

	// End is above every digest.
	End = top + justAbove
)

// limits returns the least and the most bytes of records in a leaf that is not the root.
func (l Layout) limits() (least, most int) {
	if l == Wide {
		return MinCountLeaf, MaxCountLeaf
	}
	return MinLeaf, MaxLeaf
}

// Open returns the records or the bounds in a node's string, and its note.
func (l Layout) Open(text any) (records, note string) {
	content, _ := text.(string)
	end := len(content) / int(l) * int(l)
	return content[:end], content[end:]
}

// Seek returns the bytes taken by those of the sorted records that are below digest.
func (l Layout) Seek(records, digest string) int {
	size := int(l)
	low, high := 0, len(records)/size
	for low < high {
		middle := (low + high) >> 1
		if at := middle * size; records[at:at+Digest] < digest {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low * size
}

// part cuts a leaf's records where digest belongs. Most leaves of a range lie
// wholly on one side, and need no search.
func (l Layout) part(records, digest string) (below, rest string) {
	if records == "" || digest <= records[:Digest] {
		return "", records
	}
	if last := len(records) - int(l); records[last:last+Digest] < digest {
		return records, ""
	}
	at := l.Seek(records, digest)
	return records[:at], records[at:]
}

// Records returns the records under node whose digests are from start to below
// end. It loads only the nodes that can hold them.
func (l Layout) Records(node any, start, end string) (records string) {
	switch inner := node.(type) {
	case []any:
		bounds, order := Narrow.Open(inner[0])
		for i, last := Narrow.Seek(bounds, start)/Digest, Narrow.Seek(bounds, end)/Digest; i <= last; i++ {
			records += l.Records(inner[order[i]], start, end)
		}
		return records
	case *any:
		node = *inner
	}
	records, _ = l.Open(node)
	records, _ = l.part(records, end)
	_, records = l.part(records, start)
	return records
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

func box(content any) *any { return &content }
