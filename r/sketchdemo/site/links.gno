package site

import (
	"strconv"
	"strings"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

// keyLink puts the key in the query, where no character can end the path.
func keyLink(key string) string {
	return ui.PageLink(ui.Text(key), "key?k="+ui.EscapeBytes(key, "%"))
}

// keyLinks links to about few of keys, and counts the rest. That bounds a page's
// gas however many keys were made to share a cell.
func keyLinks(keys []string, few int) string {
	var links []string
	for i, key := range keys {
		if rest := len(keys) - i; i == few && rest > 1 {
			links = append(links, strconv.Itoa(rest)+" more")
			break
		}
		links = append(links, keyLink(key))
	}
	return ui.Series(links)
}

// place names a cell.
func place(c cell) string { return "Row " + strconv.Itoa(c.row) + ", column " + strconv.Itoa(c.column) }

// describe says what a cell holds, and links to its place among the rows.
func describe(c cell) string {
	return ui.PageLink(place(c), "rows?row="+strconv.Itoa(c.row)+"&column="+strconv.Itoa(c.column)) +
		" holds " + md.Bold(ui.Commas(int(c.counter)))
}

func menu() string {
	return md.Paragraph(strings.Join([]string{
		md.Link("Home", ui.HomeURL), ui.PageLink("Playground", "playground"), ui.PageLink("Planner", "planner"),
		ui.PageLink("Trending", "trending"), ui.PageLink("Rows", "rows"), ui.PageLink("Collisions", "collisions"),
	}, " · "))
}

// pager links to the pages either side of number, if there are any.
func pager(page string, number, count int) string {
	if count == 1 {
		return ""
	}
	line := "Page " + strconv.Itoa(number) + " of " + strconv.Itoa(count)
	if number > 1 {
		line += " · " + ui.PageLink("Previous", page+"?page="+strconv.Itoa(number-1))
	}
	if number < count {
		line += " · " + ui.PageLink("Next", page+"?page="+strconv.Itoa(number+1))
	}
	return md.Paragraph(line)
}
