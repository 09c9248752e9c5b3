package sketchdemo

import (
	"gno.land/p/moul/md/v0"
)

// keysPerLine bounds a page's gas however many keys were made to share a cell.
const keysPerLine = 3

func renderCollisions(query map[string][]string) string {
	const perPage = 8
	var lines []cell
	for _, c := range collisions(countersOf(counts)) {
		for len(c.keys) > keysPerLine {
			line := c
			line.keys, c.keys = c.keys[:keysPerLine], c.keys[keysPerLine:]
			lines = append(lines, line)
		}
		lines = append(lines, c)
	}
	count := 1 + (len(lines)-1)/perPage
	page, complaint := wholeNumber("page", field(query, "page", "1"), 1, count)
	return md.H1("Collisions") + complaint +
		md.Paragraph("These keys share a counter. That raises an estimate only if the key has company in every row. "+
			"A sketch keeps no keys, so only recent and trending ones can be named.") +
		collisionTable(lines, (page-1)*perPage, perPage) + pager("collisions", page, count)
}

// collisionTable shows up to count cells, starting at from.
func collisionTable(cells []cell, from, count int) string {
	if len(cells) == 0 {
		return md.Paragraph(md.Italic("No known keys share a counter."))
	}
	var lines [][]string
	for i := from; i < from+count && i < len(cells); i++ {
		c := cells[i]
		lines = append(lines, []string{describe(c), keyLinks(c.keys, keysPerLine)})
	}
	return keyTable([]string{"Counter", "Shared by"}, lines)
}
