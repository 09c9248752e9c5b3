package tree

// Merge adds sorted records to a set's tree, and returns how many were new. It
// loads only the leaves where they belong.
func Merge(root *any, records string) (added int) {
	for records != "" {
		first := records[:Digest]
		leaf, end := find(root, first)
		taken, _ := take(records, Record, end)
		old, _ := Open(*leaf, Record)
		added += rewrite(root, leaf, Record, first, unite(old, taken))
		records = records[len(taken):]
	}
	return added
}

// Replace puts sorted records in place of those from start to below end, and
// returns by how many the tree grew. It loads only the leaves of that range, and
// a neighbour to which it joins one.
func Replace(root *any, size int, start, end, records string) (grown int) {
	for start < end {
		leaf, stop := find(root, start)
		if stop > end {
			stop = end
		}
		taken, stop := take(records, size, stop)
		old, _ := Open(*leaf, size)
		grown += rewrite(root, leaf, size, start, old[:Seek(old, size, start)]+taken+old[Seek(old, size, stop):])
		start, records = stop, records[len(taken):]
	}
	return grown
}

// take returns the records that are below stop. That is end, or less where they
// would outnumber a full leaf's, so that one split always makes room for them.
func take(records string, size int, end string) (taken, stop string) {
	at := Seek(records, size, end)
	if _, most := limits(size); at > most {
		return records[:most], records[most:][:Digest]
	}
	return records[:at], end
}

// rewrite gives records to the leaf where digest belongs, and returns by how many it grew.
func rewrite(root, leaf *any, size int, digest, records string) (grown int) {
	old, _ := Open(*leaf, size)
	if records == old {
		return 0 // a write would cost gas
	}
	*leaf = records
	if sparse, crowded := fullness(leaf, size); crowded || sparse && leaf != root {
		Balance(root, size, digest)
	}
	return (len(records) - len(old)) / size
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
