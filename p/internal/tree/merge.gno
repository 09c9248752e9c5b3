package tree

// Merge adds sorted records to a set's tree, and returns how many were new. It
// loads only the leaves where they belong.
func Merge(root *any, records string) (added int) {
	for at, length := 0, len(records); at < length; {
		first := records[at : at+Digest]
		leaf, end, _ := find(root, first)
		next, _ := Narrow.take(records, at, 1, end) // more would make unite quadratic
		old, _ := (*leaf).(string)
		added += Narrow.rewrite(root, leaf, first, unite(old, records[at:next]))
		at = next
	}
	return added
}

// replace puts sorted records in place of those from start to below end, and
// returns by how many the tree grew. It loads only the leaves of that range, and
// a neighbour to which it joins one.
func (l Layout) replace(root *any, start, end, records string) (grown int) {
	for at := 0; start < end; {
		leaf, stop, freeSlots := find(root, start)
		if stop > end {
			stop = end
		}
		next, stop := l.take(records, at, freeSlots, stop)
		old, _ := (*leaf).(string)
		before, rest := l.part(old, start)
		_, after := l.part(rest, stop)
		grown += l.rewrite(root, leaf, start, before+records[at:next]+after)
		at, start = next, stop
	}
	return grown
}

// find returns the leaf where digest belongs, the end of the digests that do, and
// how many slots its branch has free.
func find(root *any, digest string) (leaf *any, end string, freeSlots int) {
	leaf, end = root, End
	bounds, order := "", ""
	for branch, ok := (*root).([]any); ok; {
		bounds, order = Narrow.Open(branch[0])
		at := Narrow.Seek(bounds, digest)
		if above := bounds[at:]; above != "" {
			end = above[:Digest] + justAbove
		}
		node := branch[order[at/Digest]]
		if branch, ok = node.([]any); !ok {
			leaf = node.(*any)
		}
	}
	return leaf, end, maxChildren - len(bounds)/Digest
}

// take passes the records from offset at that are below end, and returns the next
// offset. If they would fill more than so many leaves, it lowers end to stop sooner.
func (l Layout) take(records string, at, leaves int, end string) (next int, stop string) {
	_, most := l.limits()
	limit := at + leaves*most
	if limit >= len(records) {
		return at + l.Seek(records[at:], end), end
	}
	if firstLeft := records[limit : limit+Digest]; firstLeft < end {
		return limit, firstLeft
	}
	return at + l.Seek(records[at:limit], end), end
}

// rewrite gives records to the leaf where digest belongs, and returns by how many it grew.
func (l Layout) rewrite(root, leaf *any, digest, records string) (grown int) {
	old, _ := (*leaf).(string)
	if records == old {
		return 0 // a write would cost gas
	}
	*leaf = records
	length := len(records)
	if least, most := l.limits(); length > most || length < least && leaf != root {
		l.Balance(root, digest)
	}
	return (length - len(old)) / int(l)
}

func unite(old, more string) (united string) {
	at, end, copied := 0, len(old), 0
	for next, size := 0, len(more); next < size; next += Record {
		record := more[next : next+Record]
		for at < end && old[at:at+Record] < record {
			at += Record
		}
		if at == end {
			return united + old[copied:] + more[next:]
		}
		if old[at:at+Record] != record {
			united, copied = united+(old[copied:at]+record), at
		}
	}
	return united + old[copied:]
}
