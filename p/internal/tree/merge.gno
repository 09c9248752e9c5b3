package tree

// Merge adds sorted records to a set's tree, and returns how many were new. It
// loads only the leaves where they belong.
func Merge(root *any, records string) (added int) {
	for start, size := 0, len(records); start < size; {
		first := records[start : start+Record]
		leaf, bound := find(root, first)
		end := start + MaxLeaf // so that one split is enough
		if end > size {
			end = size
		}
		end = start + Seek(records[start:end], bound+"\x00")*Record

		old, _ := Open(*leaf)
		united := unite(old, records[start:end])
		if len(united) > len(old) {
			*leaf = united
		}
		if len(united) > MaxLeaf {
			Balance(root, first)
		}
		added, start = added+(len(united)-len(old))/Record, end
	}
	return added
}

// find returns the leaf where digest belongs, and the greatest digest that does.
func find(root *any, digest string) (leaf *any, bound string) {
	leaf, bound = root, top
	for branch, ok := (*root).([]any); ok; {
		bounds, _ := Open(branch[0])
		i := Seek(bounds, digest)
		if i*Record < len(bounds) {
			bound = bounds[i*Record : (i+1)*Record]
		}
		node := child(branch, i)
		if branch, ok = node.([]any); !ok {
			leaf = node.(*any)
		}
	}
	return leaf, bound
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
