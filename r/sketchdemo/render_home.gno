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
		md.Paragraph("This realm counts, remembers and ranks any number of keys (strings, such as tags or addresses) "+
			"in storage that its users cannot grow. It pays for that with small errors, which lean one way and have a known bound.") +
		md.Paragraph("So far "+md.Bold(commas(int(counts.Total()))+" keys")+" have arrived, "+distinctKeys()+" of them distinct.") +

		md.H2("How often? A count-min sketch") +
		md.Paragraph("Each square is a counter, and each band is a row of "+commas(counts.Width())+". "+
			"A key's hash picks one counter in every row, the same ones each time, and each arrival adds 1 to them. "+
			"Other keys may share a counter and push it up, so the least of them is the estimate. "+
			"If they hold 9, 5, 12 and 5, the key came at most 5 times. That is never too low, "+
			"and rarely over by more than "+commas(int(counts.ErrorBound()))+".") +
		heatMap(rows, nil) +
		md.Paragraph(pageLink("Try a tiny one in the playground", "playground")+", or read "+pageLink("these rows as a table", "rows")+".") +

		md.H2("What is trending? A decayed top-k") +
		md.Paragraph("An arrival weighs 1, and half as much every "+commas(halfLife)+" blocks. The table has room for "+commas(tableCapacity)+
			" keys. A newcomer replaces the lightest, and may have been there unnoticed all along, so its true weight "+
			"lies between two bounds. The upper one decides the order.") +
		trendingTable() +

		md.H2("Seen before? A Bloom filter") +
		md.Paragraph("A key's hash switches on "+commas(seen.Hashes())+" of "+commas(seen.Bits())+" bits. If any of a key's bits is off, "+
			"it was never added. If all are on, it probably was, though other keys may have done that: a false positive. "+
			md.Bold(percent(filterFill()))+" of the bits are on, so the false-positive rate is now "+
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
