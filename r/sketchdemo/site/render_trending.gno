package site

import (
	"strconv"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

const leadersPerPage = 32

func (s *Stream) renderTrending(q ui.Query) string {
	leaders := s.leaders()
	count := 1 + (len(leaders)-1)/leadersPerPage
	page, complaint := ui.WholeNumber("the page", q.Line("page", "1"), 1, count)
	return md.H1("Trending") + complaint + s.trendingList(leaders, (page-1)*leadersPerPage, leadersPerPage) + pager("trending", page, count)
}

// trendingList shows up to count leaders, starting at from.
func (s *Stream) trendingList(leaders []string, from, count int) string {
	config := s.Trending.Config()
	text := md.Paragraph("An arrival weighs 1, and half as much every " + ui.Commas(int(config.HalfLife)) + " blocks. The table has places for " +
		ui.Commas(config.Capacity) + " keys, and this list has those that are clearly ahead of every key without a place. " +
		"A key may have come unnoticed before it won its place. Its weight is then a range, and it ranks by the top of that range.")
	switch {
	case s.Counts.Total() == 0:
		return text + md.Paragraph("Nothing is trending, because no key has arrived. "+invitation())
	case s.Trending.Total(s.Height) < leastShown:
		return text + md.Paragraph("Nothing is trending, because every arrival has faded. "+invitation())
	case len(leaders) == 0:
		return text + md.Paragraph("Nothing is trending, because no key stands out. "+invitation())
	}
	for i := from; i < from+count && i < len(leaders); i++ {
		e := s.Trending.Estimate(leaders[i], s.Height)
		text += strconv.Itoa(i+1) + ". " + keyLink(e.Key) + " weighs " + md.Bold(ui.Weight(e.Lower, e.Upper)) + "\n"
	}
	return text + "\n"
}
