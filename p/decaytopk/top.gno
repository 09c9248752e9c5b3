package decaytopk

// Top returns up to n entries at height, by Upper, descending, and equal
// counters by key. It leaves out those whose Upper has faded to 0. It loads
// every page.
func (t *Table) Top(n int, height int64) []Entry {
	if n < 1 || t.adds == 0 {
		return nil
	}
	records := ranked(byPage(t), n)
	counters := make([]string, 2*len(records))
	for i, record := range records {
		counters[2*i], counters[2*i+1] = record[:lowerAt], record[lowerAt:lengthAt]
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
