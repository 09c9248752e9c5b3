package tree

// Balance mends a tree after the leaf where digest belongs has passed MaxLeaf or MinLeaf.
func Balance(root *any, digest string) {
	branch, ok := (*root).([]any)
	if !ok {
		branch = newBranch(box(*root))
		*root = branch
	}
	mend(branch, digest)
	switch count := children(branch); {
	case count > maxChildren:
		above := newBranch(branch)
		halve(above, 0)
		*root = above
	case count == 1:
		*root = child(branch, 0)
		if leaf, ok := (*root).(*any); ok {
			*root = *leaf
		}
	}
}

// mend brings each node under branch, on the way to digest, within its limits.
func mend(branch []any, digest string) {
	i := Seek(branch[0].(string), digest)
	if below, ok := child(branch, i).([]any); ok {
		mend(below, digest)
	}
	if size, most := fullness(child(branch, i)); size < most/4 {
		if i > 0 {
			i--
		}
		join(branch, i)
	}
	if size, most := fullness(child(branch, i)); size > most {
		halve(branch, i)
	}
}

func fullness(node any) (size, most int) {
	if branch, ok := node.([]any); ok {
		return children(branch), maxChildren
	}
	records, _ := Open(*node.(*any))
	return len(records), MaxLeaf
}

// halve moves the upper half of child i to a new child after it.
func halve(parent []any, i int) {
	if left, ok := child(parent, i).([]any); ok {
		last := children(left)/2 - 1
		bound, first := remove(left, last)
		right := newBranch(first)
		for children(left) > last+1 {
			between, node := remove(left, last)
			insert(right, children(right)-1, between, node)
		}
		insert(parent, i, bound, right)
		return
	}
	leaf := child(parent, i).(*any)
	records, note := Open(*leaf)
	at := len(records) / Record / 2 * Record
	*leaf = records[:at] + note
	insert(parent, i, records[at-Record:at], box(records[at:]+note))
}

// join moves all of child i+1 to child i. Only a set shrinks, and its leaves have no note.
func join(parent []any, i int) {
	bound, next := remove(parent, i)
	if right, ok := next.([]any); ok {
		left := child(parent, i).([]any)
		insert(left, children(left)-1, bound, child(right, 0))
		for children(right) > 1 {
			between, node := remove(right, 0)
			insert(left, children(left)-1, between, node)
		}
		return
	}
	leaf := child(parent, i).(*any)
	*leaf = (*leaf).(string) + (*next.(*any)).(string)
}
