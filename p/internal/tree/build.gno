package tree

// New returns a tree of sorted records, whose leaves end with note. It has places
// for room records, spread evenly over all digests. A place that no record takes
// is zeros, so those come first in their leaf.
//
// The leaves are as full as they can be, which takes the least deposit for a list
// that is only read. The price is that the next new key in a leaf splits it.
func (l Layout) New(records string, room int, note string) (root any) {
	size := int(l)
	_, maxLeaf := l.limits()
	spans := parts(room*size, maxLeaf)
	least := (room + spans - 1) / spans * size

	most, count := spans+len(records)/maxLeaf, 0
	nodes, bounds := make([]any, most), make([]string, most) // a bound after each node
	for span, start := 1, 0; span <= spans; span++ {
		edge := span<<20/spans - 1
		bound := string([]byte{byte(edge >> 12), byte(edge >> 4), byte(edge<<4 | 0xf)}) + top[3:]
		end := l.Seek(records, bound+justAbove)
		held := records[start:end]
		if free := least - len(held); free > 0 {
			held = string(make([]byte, free)) + held
		}
		at, length := 0, len(held)
		for left := parts(length, maxLeaf); left > 1; left-- {
			next := at + (length-at)/size/left*size
			nodes[count], bounds[count] = box(held[at:next]+note), held[next-size:next-size+Digest]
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
