package sketchdemo

import "gno.land/p/moul/md/v0"

func renderHome(q query) string {
	rows, ranked := countersOf(counts), ranking()
	return md.H1("Counting in fixed space") +
		md.Paragraph("This realm counts, remembers and ranks any number of keys (strings, such as tags or addresses) "+
			"in storage that its users cannot grow. It pays for that with small errors of a known size.") +
		md.Paragraph(totals()) +

		md.H2("How often? A count-min sketch") +
		md.Paragraph("Each square is a counter, and each band is a row of "+commas(counts.Width())+". "+
			"A key's hash picks one counter in every row, the same ones each time, and each arrival adds 1 to them. "+
			"Other keys may share a counter and push it up, so the least of them is the estimate. "+
			"If they hold 9, 5, 12 and 5, the key came at most 5 times. "+errorSoFar()) +
		heatMap(rows, nil) +
		md.Paragraph(pageLink("Try a tiny one in the playground", "playground")+", or read "+pageLink("these rows as tables", "rows")+".") +

		md.H2("What is trending? A decayed top-k") + trendingList(ranked, 10) +

		md.H2("Seen before? A Bloom filter") +
		md.Paragraph("A key's hash switches on "+commas(seen.Hashes())+" of "+commas(seen.Bits())+" bits. If any of a key's bits is off, "+
			"it was never added. If all are on, it probably was, though other keys may have done that: a false positive. "+
			md.Bold(percent(filterFill()))+" of the bits are on, so the false-positive rate is now "+
			md.Bold(percent(seen.FalsePositiveRate()))+". It reaches 1% at "+commas(filterCapacity)+" distinct keys.") +

		md.H2("How many distinct? A HyperLogLog") +
		md.Paragraph("A key's hash is like a series of coin tosses. A long run of heads is rare, so the longest run so far hints at how many keys have tossed. "+
			"A key that comes again tosses the same series, and changes nothing. "+
			"From "+commas(1<<uint(distinct.Config().Precision))+" such records the count is "+md.Bold(counted(distinctKeys(), "distinct key"))+
			", with a typical error of "+percent(distinct.StandardError())+".") +

		md.H2("Try it") +
		md.Paragraph("Looking a key up needs no wallet. Adding one takes a transaction, and the form gives you its command.") +
		lookUpForm(q) + addForm(q) +
		latestArrivals() +

		md.H2("Recent collisions") + recentCollisions(collisions(rows, knownKeys(ranked))) +

		md.H2("Use it in your realm") +
		md.Paragraph(pageLink("The planner", "planner")+" gives the size that you need, its cost and its code.") + catalogue()
}

func totals() string {
	switch total := int(counts.Total()); total {
	case 0:
		return md.Bold("No key has arrived yet.") + " " + invitation()
	case 1:
		return "So far there has been " + md.Bold("1 arrival") + ", of " + keyLink(recentArrivals()[0]) + "."
	default:
		return "So far there have been " + md.Bold(counted(total, "arrival")) + " of about " + md.Bold(counted(distinctKeys(), "distinct key")) +
			". The latest was " + keyLink(recentArrivals()[0]) + "."
	}
}

func errorSoFar() string {
	if counts.Total() == 0 {
		return "An estimate is never too low."
	}
	return "An estimate is never too low, and here it is rarely over by more than " + commas(int(counts.ErrorBound())) + "."
}

func latestArrivals() string {
	const shown = 5
	var items []string
	arrivals := recentArrivals()
	for i, key := range unique(arrivals) {
		if i < shown {
			e := evidenceOf(key, arrivals)
			items = append(items, keyLink(key)+" was added "+times(e.least, e.most)+".")
		}
	}
	if items == nil {
		return ""
	}
	return md.H2("The latest keys") + bullets(items...)
}

func recentCollisions(cells []cell) string {
	const shown = 2
	list := collisionList(cells, 0, shown)
	if len(cells) > shown {
		list += md.Paragraph(pageLink("All "+commas(len(cells))+" collisions among the recent and trending keys", "collisions"))
	}
	return list
}

func catalogue() string {
	return md.H3("Packages") + bullets(
		packageLink("countminsketch")+" counts how often each key came.",
		packageLink("countminsketch/window")+" counts only the recent arrivals.",
		packageLink("bloom")+" remembers which keys came.",
		packageLink("bloom/window")+" remembers only the recent ones.",
		packageLink("bloom/monoid")+" combines filters that are held as bytes.",
		packageLink("decaytopk")+" ranks the keys that are frequent now.",
		packageLink("throttle")+" limits how often each caller may call.",
		packageLink("hyperloglog")+" counts distinct keys.",
	) + md.H3("Realms to copy") + bullets(
		exampleLink("trending")+" is a leaderboard whose votes fade.",
		exampleLink("throttle")+" gives each address a rate limit.",
		exampleLink("dedupe")+" refuses what it has seen lately.",
		exampleLink("aggregator")+" sums the sketches of several sources.",
		exampleLink("visitors")+" counts unique visitors by the day.",
		exampleLink("blocklist")+" checks keys against a list that was built off the chain.",
	)
}
