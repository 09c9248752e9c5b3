package site

import (
	"strconv"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

func (s *Stream) renderTrending() string {
	ranked, bar := s.ranking()
	return md.H1("Trending") + s.trendingList(ranked, bar, len(ranked))
}

// trendingList shows up to count of the ranked keys.
func (s *Stream) trendingList(ranked []decaytopk.Entry, bar int64, count int) string {
	config := s.Trending.Config()
	intro := "An arrival weighs 1, and half as much every " + ui.Commas(int(config.HalfLife)) + " blocks. The table has room for " +
		ui.Commas(config.Capacity) + " keys. A key may have come unnoticed before it won its place, and then its weight is a range. " +
		"Keys rank by the most that they can weigh."
	if bar >= leastShown {
		intro += " A key now needs " + md.Bold(ui.Weight(bar, bar)) + " to rank, since one without a place could weigh that much."
	}
	intro = md.Paragraph(intro)
	switch {
	case s.Counts.Total() == 0:
		return intro + md.Paragraph("Nothing is trending, because no key has arrived. "+invitation())
	case len(ranked) == 0 && bar > 0:
		return intro + md.Paragraph("Nothing is trending, because no key stands out. "+invitation())
	case len(ranked) == 0:
		return intro + md.Paragraph("Nothing is trending, because every arrival has faded. "+invitation())
	}
	list := ""
	for i, e := range ranked {
		if i == count {
			return intro + list + "\n" + md.Paragraph(ui.PageLink("All "+ui.Commas(len(ranked))+" trending keys", "trending"))
		}
		list += strconv.Itoa(i+1) + ". " + keyLink(e.Key) + " weighs " + md.Bold(ui.Weight(e.Lower, e.Upper)) + "\n"
	}
	return intro + list + "\n"
}
