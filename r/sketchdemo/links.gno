package sketchdemo

import (
	"strconv"
	"strings"

	"gno.land/p/moul/md/v0"
)

// Every path in this file is one literal, so that the tool can move it to another
// namespace or version.
const homeURL = "/r/sketch/sketchdemo"

func packageURL(name string) string {
	return map[string]string{
		"countminsketch":        "/p/sketch/countminsketch/v0",
		"countminsketch/window": "/p/sketch/countminsketch/window/v0",
		"bloom":                 "/p/sketch/bloom/v0",
		"bloom/window":          "/p/sketch/bloom/window/v0",
		"bloom/monoid":          "/p/sketch/bloom/monoid/v0",
		"decaytopk":             "/p/sketch/decaytopk/v0",
		"throttle":              "/p/sketch/throttle/v0",
		"hyperloglog":           "/p/sketch/hyperloglog/v0",
	}[name]
}

func exampleURL(name string) string {
	return map[string]string{
		"trending":   "/r/sketch/examples/trending",
		"throttle":   "/r/sketch/examples/throttle",
		"dedupe":     "/r/sketch/examples/dedupe",
		"aggregator": "/r/sketch/examples/aggregator",
		"visitors":   "/r/sketch/examples/visitors",
		"blocklist":  "/r/sketch/examples/blocklist",
	}[name]
}

// namespace returns the one that the demo was deployed under.
func namespace() string { return strings.Split(homeURL, "/")[2] }

func packageLink(name string) string { return md.Link(name, packageURL(name)) }

func exampleLink(name string) string { return md.Link(name, exampleURL(name)) }

// pageLink takes text that is markdown already, which md.Link would escape again.
func pageLink(text, page string) string { return "[" + text + "](" + homeURL + ":" + page + ")" }

// keyLink puts the key in the query, where no character can end the path.
func keyLink(key string) string { return pageLink(asShortText(key), "key?k="+escapeBytes(key, "%")) }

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
	return series(links)
}

// describe says what a cell holds, and links to its place among the rows.
func describe(c cell) string {
	return pageLink(place(c), "rows?row="+strconv.Itoa(c.row)+"&column="+strconv.Itoa(c.column)) +
		" holds " + md.Bold(commas(int(c.counter)))
}

func menu() string {
	return md.Paragraph(strings.Join([]string{
		md.Link("Home", homeURL), pageLink("Playground", "playground"), pageLink("Planner", "planner"),
		pageLink("Trending", "trending"), pageLink("Rows", "rows"), pageLink("Collisions", "collisions"),
	}, " · "))
}

// pager links to the pages either side of number, if there are any.
func pager(page string, number, count int) string {
	if count == 1 {
		return ""
	}
	line := "Page " + strconv.Itoa(number) + " of " + strconv.Itoa(count)
	if number > 1 {
		line += " · " + pageLink("Previous", page+"?page="+strconv.Itoa(number-1))
	}
	if number < count {
		line += " · " + pageLink("Next", page+"?page="+strconv.Itoa(number+1))
	}
	return md.Paragraph(line)
}
