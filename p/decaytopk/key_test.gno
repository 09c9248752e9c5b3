package decaytopk

import (
	"crypto/sha256"
	"math"
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestAgainstExactCounts(t *testing.T) {
	const capacity, halfLife, end = 10, 70, 300
	table := MustNew(capacity, halfLife)
	exact, total := map[string]float64{}, 0.0
	for height := 0; height < end; height++ {
		key, weight := strconv.Itoa(height*height%53%(1+height%23)), Scale*math.Exp2(float64(height-end)/halfLife)
		table.Add(key, int64(height))
		exact[key] += weight
		total += weight
	}
	_, evictions := table.Stats()
	uassert.True(t, evictions > 20)
	uassert.Equal(t, int64(math.Round(total)), table.Total(end))
	for key, count := range exact {
		entry := table.Estimate(key, end)
		uassert.True(t, float64(entry.Lower) <= count+1 && count <= float64(entry.Upper)+1, key)
		uassert.True(t, float64(entry.Upper-entry.Lower) <= total/capacity+1, key)
		uassert.True(t, entry.Lower > 0 || count <= total/capacity, key)
	}
}

// checkLayout holds heads, index and vacant to the pages that they describe.
func checkLayout(t *testing.T, table *Table, perPage int) {
	heads, entries, vacant := map[string]bool{}, map[string]bool{}, 0
	for p := 0; p < table.pageCount; p++ {
		page, number := *table.page(p), string([]byte{byte(p)})
		records := split(page)
		checkList(t, page, records)
		for i, record := range records {
			digest := sha256.Sum256([]byte(record[keyAt:]))
			entries[string(digest[:pageAt])+number] = true
			if i == len(records)-1 {
				heads[record] = true
			}
		}
		places := len(records) + strings.Count(table.vacant, number)
		uassert.True(t, places == perPage || p == table.pageCount-1 && places == table.capacity%perPage, "places in a page")
		vacant += places - len(records)
	}
	uassert.Equal(t, vacant, len(table.vacant))

	listed := split(table.heads)
	uassert.Equal(t, len(heads), len(listed))
	checkList(t, table.heads, listed)
	for _, record := range listed {
		uassert.True(t, heads[record], "a head that starts no page")
	}

	uassert.True(t, table.held == len(entries) && len(table.index) == entryLen*table.held, "an entry for each key")
	for slot, last := 0, ""; slot < len(table.index); slot += entryLen {
		entry := table.index[slot : slot+entryLen]
		uassert.True(t, entries[entry] && entry > last, "an entry that is stale or out of order")
		last = entry
	}
}

// checkList holds a list to its order, and to the records that split gave, last first.
func checkList(t *testing.T, list string, records []string) {
	joined := ""
	for i, a := range records {
		joined = a + joined
		if i > 0 {
			b := records[i-1]
			uassert.True(t, a[:lowerAt] < b[:lowerAt] || a[:lowerAt] == b[:lowerAt] && a[keyAt:] > b[keyAt:], "records out of order")
		}
	}
	uassert.True(t, joined == list, "bytes that are no record's")
}

func TestLayoutAfterEveryCall(t *testing.T) {
	for _, plain := range []bool{false, true} {
		table, _ := NewWith(Config{Capacity: 35, HalfLife: 40, Plain: plain}) // five pages, so one root is a directory
		for i := 1; i <= 200 && !t.Failed(); i++ {
			key := strconv.Itoa(i * i * i % 127)
			switch {
			case i%70 == 0:
				uassert.NoError(t, table.Merge(table.Clone()))
			case i%90 == 0:
				table, _ = Decode(table.Encode())
			case i == 160:
				uassert.NoError(t, table.SetConfig(Config{Capacity: 37, HalfLife: 25, Plain: !plain}, 40))
			case i%11 == 0:
				table.Remove(table.Top(3, 0)[i%3].Key)
			default:
				table.AddN(key, int64(1+i%3), int64(i/4))
			}
			checkLayout(t, table, 8)
		}
		_, evictions := table.Stats()
		uassert.True(t, evictions > 10)
	}
}

// These are what the integer arithmetic gives, each within 2^-54 of the true
// power. Stored counters are sums of them.
func TestWeightVectors(t *testing.T) {
	table := MustNew(1, 10)
	uassert.Equal(t, uint64(one), table.growth(0))
	uassert.Equal(t, uint64(0x5a827999fcef3207), table.growth(5)) // √2 is 0x5a827999fcef3242
	table = MustNew(1, math.MaxInt64)
	uassert.True(t, 2*one-table.growth(math.MaxInt64-1) < 512)
}

func TestLongIdle(t *testing.T) {
	table := MustNew(2, 1)
	table.AddN("old", MaxCount, 0)
	uassert.Equal(t, 0, len(table.Top(2, 1<<40)))
	table.Add("old", math.MaxInt64)
	table.Add("old", 5) // counts as the latest height
	uassert.True(t, table.Estimate("old", 0) == Entry{Key: "old", Upper: 2000, Lower: 2000})
}

func TestRefusals(cur realm, t *testing.T) {
	_, err := New(MaxCapacity+1, 1)
	uassert.ErrorIs(t, err, ErrBadCapacity)
	table := MustNew(1, 1)
	_, err = table.Add(strings.Repeat("k", MaxKeyLen+1), 0)
	uassert.ErrorIs(t, err, ErrBadKey)
	_, err = table.AddN("k", 0, 0)
	uassert.ErrorIs(t, err, ErrBadCount)
	uassert.Equal(t, int64(0), table.Total(0))
	uassert.PanicsContains(t, cur, "New", func() { new(Table).Add("a", 0) })
}
