package tree

// New returns a tree of sorted records, whose leaves end with note. It has places
// for room records, spread evenly over all digests. A place that no record takes
// is zeros, so those come first in their leaf.
func New(records string, room int, note string) (root any) {
	spans := parts(room*Record, MaxLeaf)
	least := (room + spans - 1) / spans * Record

	most, count := spans+len(records)/MaxLeaf, 0
	nodes, bounds := make([]any, most), make([]string, most) // a bound after each node
	for span, start := 1, 0; span <= spans; span++ {
		edge := span<<20/spans - 1
		bound := string([]byte{byte(edge >> 12), byte(edge >> 4), byte(edge<<4 | 0xf)}) + top[3:]
		end := Seek(records, bound+"\x00") * Record
		held := records[start:end]
		if free := least - len(held); free > 0 {
			held = string(make([]byte, free)) + held
		}
		at, size := 0, len(held)
		for left := parts(size, MaxLeaf); left > 1; left-- {
			next := at + (size-at)/Record/left*Record
			nodes[count], bounds[count] = box(held[at:next]+note), held[next-Record:next]
			at, count = next, count+1
		}
		nodes[count], bounds[count] = box(held[at:]+note), bound
		start, count = end, count+1
	}
	nodes = nodes[:count]
	if len(nodes) == 1 {
		return *nodes[0].(*any)
	}
	for len(nodes) > 1 {
		nodes, bounds = gather(nodes, bounds)
	}
	return nodes[0]
}

// top is the greatest record.
const top = "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"

// gather returns the level above nodes.
func gather(nodes []any, bounds []string) (branches []any, theirs []string) {
	for left := parts(len(nodes), maxChildren); left > 0; left-- {
		count, branch := len(nodes)/left, newBranch(nodes[0])
		for i := 1; i < count; i++ {
			insert(branch, i, bounds[i-1], nodes[i])
		}
		branches, theirs = append(branches, branch), append(theirs, bounds[count-1])
		nodes, bounds = nodes[count:], bounds[count:]
	}
	return branches, theirs
}

// parts returns how many parts of size it takes to hold total: at least one.
func parts(total, size int) int { return 1 + (total-1)/size }
