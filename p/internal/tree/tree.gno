// Package tree is the storage of a set or a limiter: a B-tree of records, which
// start with a key's digest and are sorted by it. Chosen keys cannot unbalance it.
// Each of those packages walks it with its own copy of find, and comes here only
// to change its shape or to visit all of it.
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
package tree

const (
	Record = 20 // bytes, of a bound too

	// A leaf takes about 500 bytes for itself, and a byte of deposit is as dear
	// as reading and writing it 2,700 times. So leaves are large.
	MaxLeaf = 320 * Record
	MinLeaf = MaxLeaf / 4
)

// Seek returns the number of sorted records that are below digest.
func Seek(records, digest string) int {
	low, high := 0, len(records)/Record
	for low < high {
		if middle := (low + high) / 2; records[middle*Record:(middle+1)*Record] < digest {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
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

// Open returns the records or the bounds in a node's string, and its note.
func Open(text any) (records, note string) {
	content, _ := text.(string)
	end := len(content) / Record * Record
	return content[:end], content[end:]
}

// Encode returns header, and then the count records from least up.
func Encode(header string, root any, count int, least string) []byte {
	data := make([]byte, len(header)+count*Record)
	at := copy(data, header)
	for _, leaf := range Leaves(&root) {
		records, _ := Open(*leaf)
		if records < least {
			records = records[Seek(records, least)*Record:]
		}
		at += copy(data[at:], records)
	}
	return data
}

// Sorted reports whether body is count records, whose first size bytes rise from above last.
func Sorted(body string, count uint64, size int, last string) bool {
	end := len(body)
	if end%Record != 0 || uint64(end/Record) != count {
		return false
	}
	for at := 0; at < end; at += Record {
		digest := body[at : at+size]
		if digest <= last {
			return false
		}
		last = digest
	}
	return true
}

func box(content any) *any { return &content }
