package site

import (
	"strconv"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

func (s *Stream) renderTrending() string {
	return md.H1("Trending") + s.trendingList(s.leaders(), mostLeaders)
}

// trendingList shows up to count leaders.
func (s *Stream) trendingList(leaders []string, count int) string {
	config := s.Trending.Config()
	text := md.Paragraph("An arrival weighs 1, and half as much every " + ui.Commas(int(config.HalfLife)) + " blocks. The table has places for " +
		ui.Commas(config.Capacity) + " keys. A key is listed only if it surely weighs a quarter more than any single arrival, " +
		"and than any key without a place. The list ends at " + ui.Commas(mostLeaders) + " keys, even if the next weighs as much. " +
		"A key may have come unnoticed before it won its place. Its weight is then a range, and it ranks by the top of that range.")
	switch {
	case s.Counts.Total() == 0:
		return text + md.Paragraph("Nothing is trending, because no key has arrived. "+invitation())
	case s.Trending.Total(s.Height) < leastShown:
		return text + md.Paragraph("Nothing is trending, because every arrival has faded. "+invitation())
	case len(leaders) == 0:
		return text + md.Paragraph("Nothing is trending, because no key stands out. "+invitation())
	}
	for i, key := range leaders {
		if i == count {
			return text + "\n" + md.Paragraph(ui.PageLink("All "+ui.Commas(len(leaders))+" trending keys", "trending"))
		}
		e := s.Trending.Estimate(key, s.Height)
		text += strconv.Itoa(i+1) + ". " + keyLink(e.Key) + " weighs " + md.Bold(ui.Weight(e.Lower, e.Upper)) + "\n"
	}
	return text + "\n"
}
