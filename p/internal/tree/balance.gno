package tree

// Balance mends a tree after the leaf where digest belongs has passed one of
// its limits. A leaf that is the root has no lower limit.
func Balance(root *any, size int, digest string) {
	branch, ok := (*root).([]any)
	if !ok {
		branch = newBranch(box(*root))
		*root = branch
	}
	mend(branch, size, digest)
	if sparse, crowded := fullness(branch, size); crowded {
		above := newBranch(branch)
		halve(above, 0, size)
		*root = above
	} else if sparse {
		*root = child(branch, 0)
		if leaf, ok := (*root).(*any); ok {
			*root = *leaf
		}
	}
}

// mend brings each node under branch, on the way to digest, within its limits.
func mend(branch []any, size int, digest string) {
	i := route(branch, digest)
	if below, ok := child(branch, i).([]any); ok {
		mend(below, size, digest)
	}
	if sparse, _ := fullness(child(branch, i), size); sparse {
		i = join(branch, i)
	}
	if _, crowded := fullness(child(branch, i), size); crowded {
		halve(branch, i, size)
	}
}

// A branch is sparse only with a single child, so that a join moves just that.
func fullness(node any, size int) (sparse, crowded bool) {
	if branch, ok := node.([]any); ok {
		return children(branch) == 1, children(branch) > maxChildren
	}
	records, _ := Open(*node.(*any), size)
	least, most := limits(size)
	return len(records) < least, len(records) > most
}

// halve moves the upper half of child i to a new child after it.
func halve(parent []any, i, size int) {
	if left, ok := child(parent, i).([]any); ok {
		kept := children(left) - children(left)/2
		bound, first := remove(left, kept)
		right := newBranch(first)
		for children(left) > kept {
			between, node := remove(left, kept)
			insert(right, children(right), between, node)
		}
		insert(parent, i+1, bound, right)
		return
	}
	leaf := child(parent, i).(*any)
	records, note := Open(*leaf, size)
	at := len(records) / size / 2 * size
	*leaf = records[:at] + note
	insert(parent, i+1, records[at-size:][:Digest], box(records[at:]+note))
}

// join gives what child i holds to a neighbour, and returns where that now is.
// Only a limiter's leaves have a note, and they never shrink.
func join(parent []any, i int) (neighbour int) {
	bound, sparse := remove(parent, i)
	if i > 0 {
		neighbour = i - 1
	}
	switch node := child(parent, neighbour).(type) {
	case []any:
		if i > 0 {
			i = children(node)
		}
		insert(node, i, bound, child(sparse.([]any), 0))
	case *any:
		if records := (*sparse.(*any)).(string); i > 0 {
			*node = (*node).(string) + records
		} else {
			*node = records + (*node).(string)
		}
	}
	return neighbour
}
