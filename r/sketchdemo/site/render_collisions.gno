package site

import (
	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

func (s *Stream) renderCollisions(q ui.Query) string {
	const perPage = 8
	cells := collisions(s.Counts, countersOf(s.Counts), s.knownKeys(s.leaders()))
	count := 1 + (len(cells)-1)/perPage
	page, complaint := ui.WholeNumber("the page", q.Line("page", "1"), 1, count)
	return md.H1("Collisions") + complaint +
		md.Paragraph("Keys collide when they share a counter. That raises a key's estimate only if it has company in every row. "+
			"A sketch keeps no keys, so only recent and trending ones can be named.") +
		collisionList(cells, (page-1)*perPage, perPage) + pager("collisions", page, count)
}

// collisionList shows up to count cells, starting at from.
func collisionList(cells []cell, from, count int) string {
	if len(cells) == 0 {
		return md.Paragraph("No recent or trending keys share a counter. Collisions are easier to make in the " +
			ui.PageLink("playground", "playground") + ", whose sketch is tiny.")
	}
	var items []string
	for i := from; i < from+count && i < len(cells); i++ {
		items = append(items, describe(cells[i])+", shared by "+keyLinks(cells[i].keys, 3))
	}
	return ui.Bullets(items...)
}
