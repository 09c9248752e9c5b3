package tree

// Balance mends a tree after the leaf where digest belongs has passed one of
// its limits. A leaf that is the root has no lower limit, and a crowded one
// must fit the free slots of its branch.
func (l Layout) Balance(root *any, digest string) {
	branch, ok := (*root).([]any)
	if !ok {
		branch = newBranch(box(*root))
		*root = branch
	}
	if !l.mend(branch, digest) {
		return
	}
	if sparse, crowded := l.fullness(branch); crowded {
		above := newBranch(branch)
		halve(above, 0, branch)
		*root = above
	} else if sparse {
		*root = child(branch, 0)
		if leaf, ok := (*root).(*any); ok {
			*root = *leaf
		}
	}
}

// mend brings each node under branch, on the way to digest, within its limits. It
// reports whether branch's own children changed.
func (l Layout) mend(branch []any, digest string) bool {
	i := Narrow.Seek(branch[0].(string), digest) / Digest
	node := child(branch, i)
	if below, ok := node.([]any); ok && !l.mend(below, digest) {
		return false
	}
	sparse, crowded := l.fullness(node)
	if sparse {
		i = join(branch, i)
		node = child(branch, i)
		_, crowded = l.fullness(node)
	}
	if crowded {
		switch node := node.(type) {
		case *any:
			l.split(branch, i, node)
		case []any:
			halve(branch, i, node)
		}
	}
	return sparse || crowded
}

// A branch is sparse only with a single child, so that a join moves just that.
func (l Layout) fullness(node any) (sparse, crowded bool) {
	if branch, ok := node.([]any); ok {
		count := children(branch)
		return count == 1, count > maxChildren
	}
	length := len((*node.(*any)).(string)) / int(l) * int(l)
	least, most := l.limits()
	return length < least, length > most
}

// split parts a crowded leaf, child i, into as few equal leaves as will hold it.
func (l Layout) split(parent []any, i int, leaf *any) {
	records, note := l.Open(*leaf)
	_, most := l.limits()
	size, end := int(l), len(records)
	for left := (end-1)/most + 1; left > 1; left-- { // as parts does, which the caller who splits would pay to load
		at := end / size * (left - 1) / left * size
		insert(parent, i+1, records[at-size:at-size+Digest], box(records[at:end]+note))
		end = at
	}
	*leaf = records[:end] + note
}

// halve moves the upper half of a crowded branch, child i, to a new child after it.
func halve(parent []any, i int, left []any) {
	kept := children(left) - children(left)/2
	bound, first := remove(left, kept)
	right := newBranch(first)
	for children(left) > kept {
		between, node := remove(left, kept)
		insert(right, children(right), between, node)
	}
	insert(parent, i+1, bound, right)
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
