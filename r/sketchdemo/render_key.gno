package sketchdemo

import (
	"chain/runtime"
	"math"
	"net/url"
	"strconv"

	"gno.land/p/moul/md/v0"
	"gno.land/p/moul/txlink/v0"
)

func renderKey(query map[string][]string) string {
	key := url.Values(query).Get("k")
	if key == "" || len(key) > MaxKeyLen {
		return md.H1("Look a key up") + problem("Check the key", "A key is 1 to "+commas(MaxKeyLen)+" bytes. In an address it must be URL-escaped.") + lookUpForm()
	}
	rows := countersOf(counts)
	cells := cellsOf(counts, rows, append([]string{key}, without(knownKeys(), key)...))[0]
	estimate := counts.Estimate(key)

	var lines [][]string
	for _, c := range cells {
		counter := describe(c)
		if c.counter == estimate {
			counter = md.Bold(counter) + " (least)"
		}
		sharers := keyLinks(c.keys[1:], 3)
		if sharers == "" {
			sharers = "no known key"
		}
		lines = append(lines, []string{counter, sharers})
	}
	// The title has room for the whole key, even quoted.
	return md.H1("Key: "+asText(key, 5*MaxKeyLen)) +
		md.BulletList([]string{countVerdict(estimate), filterVerdict(key), rankVerdict(key, estimate)}) + "\n" +
		md.H2("Its counters") +
		md.Paragraph("The rings mark this key's counter in each row. The least of them gave the estimate.") +
		heatMap(rows, cells) +
		keyTable([]string{"Counter", "Shared with"}, lines) +
		md.Paragraph("A sketch keeps no keys, so only recent and trending ones can be named here.") +
		md.Paragraph(md.Link("Add this key", txlink.Realm("gno.land"+homeURL).Call("Add", "key", key))) +
		lookUpForm()
}

func countVerdict(estimate int64) string {
	if estimate == 0 {
		return md.Bold("Estimate: 0.") + " That is exact."
	}
	bound := counts.ErrorBound()
	least := estimate - bound
	if least < 0 {
		least = 0
	}
	return md.Bold("Estimate: "+commas(int(estimate))+".") + " The true count is no higher. The error bound is " +
		commas(int(bound)) + ", so it is at least " + commas(int(least)) + ", with a chance of " +
		percent(1-math.Exp(-float64(counts.Depth()))) + " or better."
}

func filterVerdict(key string) string {
	if !seen.Contains(key) {
		return md.Bold("Never seen.") + " The Bloom filter is certain of that."
	}
	return md.Bold("Probably seen.") + " The Bloom filter says this of " + percent(seen.FalsePositiveRate()) + " of unseen keys too."
}

func rankVerdict(key string, estimate int64) string {
	if estimate == 0 {
		return md.Bold("Not trending.")
	}
	entry := trending.Estimate(key, runtime.ChainHeight())
	rank, weight := rankOf(key), decimal(entry.Upper)
	if rank == 0 {
		return md.Bold("Not trending.") + " Its decayed weight is at most " + weight + "."
	}
	if lower := decimal(entry.Lower); lower != weight {
		weight = "from " + lower + " to " + weight
	}
	return md.Bold("Trending at number "+strconv.Itoa(rank)+".") + " Its decayed weight is " + weight + "."
}
