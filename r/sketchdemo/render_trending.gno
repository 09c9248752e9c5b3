package sketchdemo

import (
	"strconv"

	"gno.land/p/moul/md/v0"
)

func renderTrending() string { return md.H1("Trending") + trendingList(ranking(), tableCapacity) }

// trendingList shows up to count of the ranked keys.
func trendingList(ranked []entry, count int) string {
	intro := md.Paragraph("An arrival weighs 1, and half as much every " + commas(halfLife) + " blocks. The table has room for " +
		commas(tableCapacity) + " keys. A key may have come unnoticed before it won its place, and then its weight is a range. " +
		"Keys rank by the weight that they certainly have.")
	switch {
	case counts.Total() == 0:
		return intro + md.Paragraph("Nothing is trending, because no key has arrived. "+invitation())
	case len(ranked) == 0:
		return intro + md.Paragraph("Nothing is trending, because every arrival has faded. "+invitation())
	}
	list := ""
	for i, held := range ranked {
		if i == count {
			return intro + list + "\n" + md.Paragraph(pageLink("All "+commas(len(ranked))+" places", "trending"))
		}
		list += strconv.Itoa(i+1) + ". " + keyLink(held.Key) + " weighs " + md.Bold(weight(held.Lower, mostWeight(held.Upper, counts.Estimate(held.Key)))) + "\n"
	}
	return intro + list + "\n"
}
