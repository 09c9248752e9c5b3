package sketchdemo

import (
	"chain/runtime"
	"strconv"

	"gno.land/p/jeronimoalbi/mdform/v0"
	"gno.land/p/moul/md/v0"
)

func renderHome(map[string][]string) string {
	rows := countersOf(counts)
	return md.H1("Counting in fixed space") +
		md.Paragraph("This realm counts, remembers and ranks any number of keys, in storage that its users cannot grow. "+
			"It pays for that with small errors, which always lean one way and have a known bound.") +
		md.Paragraph("So far: "+md.Bold(commas(int(counts.Total()))+" arrivals")+" of "+distinctKeys()+" distinct keys.") +

		md.H2("How often? A count-min sketch") +
		md.Paragraph("Each square is a counter, and each band is a row of "+commas(counts.Width())+". A key adds 1 to one counter in every row. "+
			"Other keys share those counters, so the least of them is the estimate: never too low, "+
			"and rarely over by more than "+commas(int(counts.ErrorBound()))+".") +
		heatMap(rows, nil) +
		md.Paragraph(pageLink("Try a tiny one in the playground", "playground")+", or read "+pageLink("these rows as a table", "rows")+".") +

		md.H2("What is trending? A decayed top-k") +
		md.Paragraph("An arrival's weight halves every "+commas(halfLife)+" blocks. The table holds "+commas(tableCapacity)+
			" keys, and each one's true weight lies between its bounds.") +
		trendingTable() +

		md.H2("Seen before? A Bloom filter") +
		md.Paragraph("A key sets "+commas(seen.Hashes())+" of "+commas(seen.Bits())+" bits. If one of them is clear, it was never added. "+
			md.Bold(percent(filterFill()))+" of the bits are set, so the false-positive rate is now "+
			md.Bold(percent(seen.FalsePositiveRate()))+". It passes 1% at "+commas(filterCapacity)+" distinct keys.") +

		md.H2("Try it") +
		lookUpForm() +
		mdform.New("exec", "Add").Input("key", "placeholder", "Key", "required", "true",
			"description", "Add a key, with a transaction").String() + "\n" +

		md.H2("Recent collisions") +
		collisionTable(collisions(rows), 0, 3) +
		md.Paragraph(pageLink("All collisions among the known keys", "collisions")) +

		md.H2("Use it in your realm") +
		md.BulletList([]string{
			pageLink("The planner", "planner") + " gives your size and its cost.",
			"The packages: " + packageLink("countminsketch") + ", " + packageLink("bloom") + " and " + packageLink("decaytopk") + ".",
			"Realms to copy: " + md.Link("trending", examplesURL+"trending") + ", " + md.Link("throttle", examplesURL+"throttle") + ", " +
				md.Link("dedupe", examplesURL+"dedupe") + " and " + md.Link("aggregator", examplesURL+"aggregator") + ".",
		})
}

func distinctKeys() string {
	if seen.FalsePositiveRate() == 1 {
		return "uncountably many"
	}
	return "about " + commas(int(seen.Count()))
}

func trendingTable() string {
	var rows [][]string
	for i, entry := range trending.Top(10, runtime.ChainHeight()) {
		rows = append(rows, []string{strconv.Itoa(i+1) + ". " + keyLink(entry.Key), decimal(entry.Lower) + " to " + decimal(entry.Upper)})
	}
	if rows == nil {
		return md.Paragraph(md.Italic("Nothing is trending. Add a key below."))
	}
	return keyTable([]string{"Key", "Lower and upper bound"}, rows)
}

func lookUpForm() string {
	return mdform.New("path", "key").Input("k", "placeholder", "Key", "required", "true",
		"description", "Look a key up, with no wallet").String() + "\n"
}
