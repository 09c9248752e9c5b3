package tree

// The chain loads and rewrites each object that moves, at 300,000 gas for a leaf.
// So a child stays in its slot, and a branch's note lists the slots in the order
// of their children, and then the free ones.
//
// There are enough for a join of the fullest branch with a sparse one.
const slots = "\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e"

func newBranch(first any) []any {
	branch := make([]any, 1+len(slots))
	branch[0], branch[1] = slots, first
	return branch
}

func children(branch []any) int { return 1 + len(branch[0].(string))/Record }

func child(branch []any, i int) any {
	_, order := Open(branch[0])
	return branch[order[i]]
}

// insert puts bound and node after child i.
func insert(branch []any, i int, bound string, node any) {
	bounds, order := Open(branch[0])
	at, free := i*Record, children(branch)
	branch[order[free]] = node
	branch[0] = bounds[:at] + bound + bounds[at:] + order[:i+1] + order[free:free+1] + order[i+1:free] + order[free+1:]
}

// remove undoes insert.
func remove(branch []any, i int) (bound string, node any) {
	bounds, order := Open(branch[0])
	at, slot := i*Record, order[i+1]
	node, branch[slot] = branch[slot], nil
	branch[0] = bounds[:at] + bounds[at+Record:] + order[:i+1] + order[i+2:] + order[i+1:i+2]
	return bounds[at : at+Record], node
}
