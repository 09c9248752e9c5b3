package fit

import (
	"fmt"
	"hash/maphash"
	"math"

	"gnosketch/go/decaytopk"
	"gnosketch/internal/generated/deposit"
	"gnosketch/internal/keyfile"
	"gnosketch/internal/terminal"
)

// looks is how often the rankings are compared, since one look can be lucky.
const looks = 10

func (r Report) tryTables(stream *keyfile.Stream, halfLife int64, longest int) (Section, error) {
	section := Section{
		Package: "decaytopk", Variable: "trending", Question: "what is trending?",
		Goal:    "that finds 95% of the top ten",
		Columns: []string{"top ten found"},
	}
	if longest > decaytopk.MaxKeyLen {
		section.Legend = terminal.English.Sprintf("Not tried: the longest key is %d bytes, and a table's limit is %d.", longest, decaytopk.MaxKeyLen)
		return section, nil
	}
	if r.Keys == int64(r.Distinct) {
		section.Legend = "Not tried: no key comes twice, so none leads."
		return section, nil
	}

	// The large tables are slow, so they run only if the small ones fall short.
	var lastHeight int64
	for _, capacities := range [][]int{{16, 32, 64, 128}, {256, decaytopk.MaxCapacity}} {
		if section.choice() >= 0 {
			break
		}
		truth := decayed{halfLife: halfLife, weights: map[uint64]float64{}}
		shares, err := sharesFound(stream, &truth, capacities)
		if err != nil {
			return section, err
		}
		for i, share := range shares {
			section.Trials = append(section.Trials, Trial{
				Arguments: fmt.Sprintf("%d, %d", capacities[i], halfLife),
				Bytes:     deposit.Table(capacities[i], r.KeyLen),
				Slices:    deposit.PlainTable(capacities[i], r.KeyLen),
				Results:   []string{fmt.Sprintf("%d%%", share)},
				MeetsGoal: share >= 95,
			})
		}
		lastHeight = truth.height
	}

	section.Legend = "How much of the true top ten is in the table's, over ten looks along the file.\n"
	if lastHeight == 0 {
		section.Legend += "The keys have no heights, so nothing fades here; -height-column gives them."
	} else {
		section.Legend += terminal.English.Sprintf("The half-life in blocks is %d; -half-life sets it.", halfLife)
	}
	if r.Keys > int64(stream.Len) {
		section.Legend += "\nA row's count arrives all at once, which is easy to rank.\nKeys that come one by one may need a larger table."
	}
	return section, nil
}

// sharesFound returns the percentage of the true top ten that a table of each capacity finds.
func sharesFound(stream *keyfile.Stream, truth *decayed, capacities []int) ([]int, error) {
	var tables []*decaytopk.Table
	for _, capacity := range capacities {
		tables = append(tables, decaytopk.MustNew(capacity, truth.halfLife))
	}
	arrivals, sought, found := 0, 0, make([]int, len(tables))
	err := stream.Each(func(a keyfile.Arrival) {
		truth.add(a)
		for _, table := range tables {
			table.AddN(a.Key, a.Count, a.Height) // its length and count are checked
		}
		if arrivals++; arrivals*looks/stream.Len == (arrivals-1)*looks/stream.Len {
			return
		}
		ranked, least := truth.top()
		sought += ranked
		for i, table := range tables {
			for _, entry := range table.Top(ranked, a.Height) {
				if truth.weights[fingerprint(entry.Key)] >= least {
					found[i]++
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	for i := range found {
		found[i] = 100 * found[i] / sought
	}
	return found, nil
}

// decayed holds every key's exact decayed count, as a weight. An arrival weighs
// 1 at the height base, and twice as much with each half-life after it.
type decayed struct {
	halfLife, base, height int64
	weights                map[uint64]float64
}

var seed = maphash.MakeSeed()

// fingerprint stands for a key, to save a second copy of them all.
func fingerprint(key string) uint64 { return maphash.String(seed, key) }

func (d *decayed) arrival() float64 { return math.Exp2(float64(d.height-d.base) / float64(d.halfLife)) }

func (d *decayed) add(a keyfile.Arrival) {
	d.height = a.Height
	if arrival := d.arrival(); arrival > 0x1p500 { // long before a float overflows
		for key, weight := range d.weights {
			if d.weights[key] = weight / arrival; d.weights[key] == 0 {
				delete(d.weights, key)
			}
		}
		d.base = a.Height
	}
	d.weights[fingerprint(a.Key)] += float64(a.Count) * d.arrival()
}

// top returns how many keys the true top ten has, and the weight that ties with
// the last of them. It leaves out keys that have faded past what a table shows.
func (d *decayed) top() (keys int, least float64) {
	for _, key := range leading(d.weights) {
		if d.weights[key] >= d.arrival()/decaytopk.Scale {
			keys, least = keys+1, d.weights[key]
		}
	}
	return keys, least * (1 - 1e-9)
}
