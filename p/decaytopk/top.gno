package decaytopk

// Top returns up to n entries at height, by Upper, descending, and equal
// counters by key. It leaves out those whose Upper has faded to 0. It loads
// every page.
func (t *Table) Top(n int, height int64) []Entry {
	if n < 1 || t.adds == 0 {
		return nil
	}
	records := ranked(t, n)
	counters := make([]string, 2*len(records))
	for i, record := range records {
		counters[2*i], counters[2*i+1] = record, record[lowerAt:]
	}
	counts, entries := t.read(height, counters...), make([]Entry, len(records))
	for i, record := range records {
		if counts[2*i] == 0 {
			return entries[:i]
		}
		entries[i] = Entry{Key: record[keyAt:], Upper: counts[2*i], Lower: counts[2*i+1]}
	}
	return entries
}

// ranked returns the n highest records, or all if there are fewer, highest first.
func ranked(t *Table, n int) []string {
	if n > t.held {
		n = t.held
	}
	lists, left := make([][]string, t.pageCount), make([]int, t.pageCount)
	for p := range lists {
		lists[p] = split(*t.page(p))
		left[p] = len(lists[p])
	}
	records := make([]string, n)
	for i := range records {
		from, upper, key := 0, "", ""
		for p, count := range left {
			if count == 0 {
				continue
			}
			record := lists[p][count-1]
			if other := record[:lowerAt]; other > upper || other == upper && record[keyAt:] < key {
				from, upper, key = p, other, record[keyAt:]
			}
		}
		left[from]--
		records[i] = lists[from][left[from]]
	}
	return records
}

// split cuts a list into records, as far as they are whole.
func split(list string) []string {
	at, end, count := 0, len(list), 0
	records := make([]string, end/keyAt)
	for ; at+keyAt <= end; count++ {
		next := at + keyAt + int(list[at+lengthAt])
		if next > end {
			break
		}
		records[count], at = list[at:next], next
	}
	return records[:count]
}
