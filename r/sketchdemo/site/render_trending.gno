package site

import (
	"strconv"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

func (s *Stream) renderTrending() string {
	ranked := s.ranking()
	return md.H1("Trending") + s.trendingList(ranked, len(ranked))
}

// trendingList shows up to count of the ranked keys.
func (s *Stream) trendingList(ranked []decaytopk.Entry, count int) string {
	config := s.Trending.Config()
	intro := md.Paragraph("An arrival weighs 1, and half as much every " + ui.Commas(int(config.HalfLife)) + " blocks. The table has room for " +
		ui.Commas(config.Capacity) + " keys. A key may have come unnoticed before it won its place, and then its weight is a range. " +
		"Keys rank by the weight that they certainly have.")
	switch {
	case s.Counts.Total() == 0:
		return intro + md.Paragraph("Nothing is trending, because no key has arrived. "+invitation())
	case len(ranked) == 0:
		return intro + md.Paragraph("Nothing is trending, because every arrival has faded. "+invitation())
	}
	list := ""
	for i, held := range ranked {
		if i == count {
			return intro + list + "\n" + md.Paragraph(ui.PageLink("All "+ui.Commas(len(ranked))+" places", "trending"))
		}
		list += strconv.Itoa(i+1) + ". " + keyLink(held.Key) + " weighs " + md.Bold(ui.Weight(held.Lower, mostWeight(held.Upper, s.Counts.Estimate(held.Key)))) + "\n"
	}
	return intro + list + "\n"
}
