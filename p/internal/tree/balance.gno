package tree

// Balance returns the tree's root, after the leaf where digest belongs has passed
// MaxLeaf or MinLeaf.
func Balance(root any, digest string) any {
	branch, ok := root.([]any)
	if !ok {
		branch = []any{"", box(root)}
	}
	if branch = mend(branch, digest); len(branch)-1 > maxChildren {
		return newBranch(halve(branch))
	} else if len(branch)-1 > 1 {
		return branch
	} else if leaf, ok := branch[1].(*any); ok {
		return *leaf
	}
	return branch[1]
}

// mend returns branch with every node below it, on the way to digest, within its limits.
func mend(branch []any, digest string) []any {
	bounds, children := branch[0].(string), branch[1:]
	i := Seek(bounds, digest)
	if below, ok := children[i].([]any); ok {
		children[i] = mend(below, digest)
	}

	node, end := children[i], i+1 // it will replace children[i:end]
	switch sparse, crowded := fullness(node); {
	case sparse && bounds != "":
		if i > 0 {
			i--
		}
		node, end = join(children[i], bounds[i*Record:(i+1)*Record], children[i+1]), i+2
	case !crowded:
		return branch
	}
	bound, nodes := "", []any{node}
	if _, crowded := fullness(node); crowded {
		bound, nodes = halve(node)
	}
	return newBranch(bounds[:i*Record]+bound+bounds[(end-1)*Record:], children[:i], nodes, children[end:])
}

func fullness(node any) (sparse, crowded bool) {
	if branch, ok := node.([]any); ok {
		return len(branch)-1 < minChildren, len(branch)-1 > maxChildren
	}
	records, _ := Open(node.(*any))
	return len(records) < MinLeaf, len(records) > MaxLeaf
}

func halve(node any) (bound string, halves []any) {
	if branch, ok := node.([]any); ok {
		bounds, children := branch[0].(string), branch[1:]
		half := len(children) / 2
		at := half * Record
		return bounds[at-Record : at], []any{newBranch(bounds[:at-Record], children[:half]), newBranch(bounds[at:], children[half:])}
	}
	records, note := Open(node.(*any))
	at := len(records) / Record / 2 * Record
	return records[at-Record : at], []any{box(records[:at] + note), box(records[at:] + note)}
}

// join is only for a set, whose leaves have no note.
func join(left any, bound string, right any) any {
	if a, ok := left.([]any); ok {
		b := right.([]any)
		return newBranch(a[0].(string)+bound+b[0].(string), a[1:], b[1:])
	}
	return box((*left.(*any)).(string) + (*right.(*any)).(string))
}

func newBranch(bounds string, children ...[]any) []any {
	branch := make([]any, 2+len(bounds)/Record)
	branch[0] = bounds
	at := 1
	for _, some := range children {
		at += copy(branch[at:], some)
	}
	return branch
}
