package site

import (
	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

func (s *Stream) renderHome(q ui.Query) string {
	rows, leaders := countersOf(s.Counts), s.leaders()
	return md.H1("Counting in fixed space") +
		md.Paragraph("This realm counts, remembers and ranks any number of keys (strings, such as tags or addresses) "+
			"in storage that has a fixed ceiling. It pays for that with small errors of a known size.") +
		md.Paragraph(s.totals()) +

		md.H2("How often? A count-min sketch") +
		md.Paragraph("Each square is a counter, and each band is a row of "+ui.Commas(s.Counts.Width())+". "+
			"A key's hash picks one counter in every row, the same ones each time, and each arrival adds 1 to them. "+
			"Other keys may share a counter and push it up, so the least of them is the estimate. "+
			"If they hold 9, 5, 12 and 5, the key came at most 5 times. "+s.errorSoFar()) +
		heatMap(rows, nil) +
		md.Paragraph(ui.PageLink("Try a tiny one in the playground", "playground")+", or read "+ui.PageLink("these rows as numbers", "rows")+".") +

		md.H2("What is trending? A decayed top-k") + s.trendingList(leaders, 10) +

		md.H2("Seen before? A Bloom filter") +
		md.Paragraph("A key's hash switches on "+ui.Commas(s.Seen.Hashes())+" of "+ui.Commas(s.Seen.Bits())+" bits. If any of a key's bits is off, "+
			"it was never added. If all are on, it probably was, though other keys may have done that: a false positive. "+
			md.Bold(ui.Percent(s.filterFill()))+" of the bits are on, so the false-positive rate is now "+
			md.Bold(ui.Percent(s.Seen.FalsePositiveRate()))+". "+s.filterSizing()) +

		md.H2("How many distinct? A HyperLogLog") +
		md.Paragraph("A key's hash is like a series of coin tosses. A long run of heads is rare, so the longest run so far hints at how many keys have tossed. "+
			"A key that comes again tosses the same series, and changes nothing. "+
			"From "+ui.Commas(1<<uint(s.Distinct.Config().Precision))+" such records the count is "+md.Bold(ui.Counted(s.distinctKeys(), "distinct key"))+
			", with a typical error of "+ui.Percent(s.Distinct.StandardError())+".") +

		md.H2("Try it") +
		md.Paragraph("Looking a key up needs no wallet. "+ui.PageLink("Adding a key", "add")+" takes a transaction.") +
		lookUpForm(q, "") +
		s.latestArrivals() +

		md.H2("Recent collisions") + recentCollisions(collisions(s.Counts, rows, s.knownKeys(leaders))) +

		md.H2("Use it in your realm") +
		md.Paragraph(ui.PageLink("The planner", "planner")+" gives the size that you need, its cost and its code.") + catalogue()
}

func (s *Stream) totals() string {
	switch total := int(s.Counts.Total()); total {
	case 0:
		return md.Bold("No key has arrived yet.") + " " + invitation()
	case 1:
		return "So far there has been " + md.Bold("1 arrival") + ", of " + keyLink(s.Recent[0]) + "."
	default:
		text := "So far there have been " + md.Bold(ui.Counted(total, "arrival")) + " of about " + md.Bold(ui.Counted(s.distinctKeys(), "distinct key")) +
			". The latest was " + keyLink(s.Recent[0]) + "."
		if isLocal() {
			text += " Unless it is given a file, the local demo starts with real keys: the import paths in gno's own examples."
		}
		return text
	}
}

func (s *Stream) filterSizing() string {
	text := "The filter was sized for 1% at " + ui.Commas(s.SeenCapacity) + " distinct keys"
	if s.Seen.FalsePositiveRate() > 0.01 {
		return text + ". It is overfull, and cannot grow."
	}
	return text + "."
}

func (s *Stream) errorSoFar() string {
	if s.Counts.Total() == 0 {
		return "An estimate is never too low."
	}
	return "An estimate is never too low, and here it is rarely over by more than " + ui.Commas(int(s.Counts.ErrorBound())) + "."
}

func (s *Stream) latestArrivals() string {
	const shown = 5
	var items []string
	for i, key := range unique(s.Recent) {
		if i < shown {
			e := s.evidenceOf(key)
			items = append(items, keyLink(key)+" was added "+ui.Times(e.least, e.most)+".")
		}
	}
	if items == nil {
		return ""
	}
	return md.H2("The latest keys") + ui.Bullets(items...)
}

func recentCollisions(cells []cell) string {
	const shown = 2
	list := collisionList(cells, 0, shown)
	if len(cells) > shown {
		list += md.Paragraph(ui.PageLink("All "+ui.Commas(len(cells))+" collisions among the recent and trending keys", "collisions"))
	}
	return list
}

func catalogue() string {
	return md.H3("Packages") + ui.Bullets(
		ui.PackageLink("countminsketch")+" counts how often each key came.",
		ui.PackageLink("countminsketch/window")+" counts only the recent arrivals.",
		ui.PackageLink("bloom")+" remembers which keys came.",
		ui.PackageLink("bloom/window")+" remembers only the recent ones.",
		ui.PackageLink("bloom/monoid")+" combines filters that are held as bytes.",
		ui.PackageLink("decaytopk")+" ranks the keys that are frequent now.",
		ui.PackageLink("hyperloglog")+" counts distinct keys.",
		ui.PackageLink("throttle")+" limits how often each caller may call, exactly.",
		ui.PackageLink("keyset")+" knows exactly which keys have acted.",
		ui.PackageLink("keycount")+" keeps an exact number for each key, such as a balance.",
		ui.PackageLink("addrkey")+" gives an account one key, however its address is spelled.",
	) + md.H3("Realms to copy") + ui.Bullets(
		ui.ExampleLink("trending")+" is a leaderboard whose votes fade.",
		ui.ExampleLink("throttle")+" gives each address a rate limit.",
		ui.ExampleLink("dedupe")+" refuses what it has seen lately.",
		ui.ExampleLink("aggregator")+" sums the sketches of several sources.",
		ui.ExampleLink("visitors")+" counts unique visitors by the day.",
		ui.ExampleLink("blocklist")+" checks keys against a list that was built off the chain.",
		ui.ExampleLink("airdrop")+" pays each address on an uploaded list once.",
	)
}
