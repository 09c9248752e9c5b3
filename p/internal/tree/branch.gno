package tree

// The chain loads and rewrites each object that moves, at 300,000 gas for a leaf.
// So a child stays in its slot, and a branch's note lists the slots in the order
// of their children, and then the free ones.
const (
	maxChildren = 12
	slots       = "\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d" // one more, until a split
)

func newBranch(first any) []any {
	branch := make([]any, 1+len(slots))
	branch[0], branch[1] = slots, first
	return branch
}

func children(branch []any) int { return 1 + len(branch[0].(string))/Digest }

func child(branch []any, i int) any {
	_, order := Narrow.Open(branch[0])
	return branch[order[i]]
}

// insert makes node child i. The bound parts it from the child before it, or the
// first child from the next.
func insert(branch []any, i int, bound string, node any) {
	bounds, order := Narrow.Open(branch[0])
	at, free := boundAt(i), children(branch)
	branch[order[free]] = node
	branch[0] = bounds[:at] + bound + bounds[at:] + order[:i] + order[free:free+1] + order[i:free] + order[free+1:]
}

// remove undoes insert.
func remove(branch []any, i int) (bound string, node any) {
	bounds, order := Narrow.Open(branch[0])
	at, slot := boundAt(i), order[i]
	node, branch[slot] = branch[slot], nil
	branch[0] = bounds[:at] + bounds[at+Digest:] + order[:i] + order[i+1:] + order[i:i+1]
	return bounds[at : at+Digest], node
}

func boundAt(i int) int {
	if i == 0 {
		return 0
	}
	return (i - 1) * Digest
}
