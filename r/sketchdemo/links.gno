package sketchdemo

import (
	"net/url"
	"strconv"
	"strings"

	"gno.land/p/moul/md/v0"
)

const (
	homeURL     = "/r/sketch/sketchdemo"
	examplesURL = "/r/sketch/examples/"
	packagesURL = "/p/sketch/"
)

func pageLink(text, page string) string { return md.Link(text, homeURL+":"+page) }

func packageLink(name string) string { return md.Link(name, packagesURL+name+"/v0") }

// keyLink puts the key in the query, where no character can end the path. It
// does without md.Link, which would escape the text a second time.
func keyLink(key string) string {
	return "[" + asText(key, 48) + "](" + homeURL + ":key?k=" + url.QueryEscape(key) + ")"
}

// keyLinks links to the first few of keys, and counts the rest.
func keyLinks(keys []string, few int) string {
	var links []string
	for i, key := range keys {
		if i == few {
			links = append(links, strconv.Itoa(len(keys)-few)+" more")
			break
		}
		links = append(links, keyLink(key))
	}
	return strings.Join(links, " and ")
}

func menu() string {
	return md.Paragraph(strings.Join([]string{
		md.Link("Home", homeURL), pageLink("Playground", "playground"), pageLink("Planner", "planner"),
		pageLink("Rows", "rows"), pageLink("Collisions", "collisions"),
	}, " · "))
}

// pager links to the pages either side of number.
func pager(page string, number, count int) string {
	line := "Page " + strconv.Itoa(number) + " of " + strconv.Itoa(count)
	if number > 1 {
		line += " · " + pageLink("Previous", page+"?page="+strconv.Itoa(number-1))
	}
	if number < count {
		line += " · " + pageLink("Next", page+"?page="+strconv.Itoa(number+1))
	}
	return md.Paragraph(line)
}
