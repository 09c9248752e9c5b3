package sketchdemo

import (
	"net/url"
	"strings"

	"gno.land/p/moul/md/v0"
)

// Reading a query takes 25,000 gas a byte, so a page reads only so much of one.
const (
	queryRoom      = 3*MaxKeyLen + 50 // a key with every byte escaped
	playgroundRoom = 4000             // far more than it takes, so that a long text stays in the form
	mostFields     = 12
)

// Render returns the page at path.
func Render(path string) string {
	page, raw := path, ""
	if len(page) > queryRoom {
		page = page[:queryRoom]
	}
	if at := strings.IndexByte(page, '?'); at >= 0 {
		page, raw = path[:at], path[at+1:]
	}
	room := queryRoom
	if page == "playground" {
		room = playgroundRoom
	}
	q, isWhole := readQuery(raw, room)
	top := menu()
	if !isWhole {
		top += problem("That was too long to read in full", "This page has only the start of what you sent. Go back in your browser for the rest.")
	}
	return top + renderPage(page, q)
}

func renderPage(page string, q query) string {
	switch page {
	case "":
		return renderHome(q)
	case "key":
		return renderKey(q)
	case "add":
		return renderAdd(q)
	case "trending":
		return renderTrending()
	case "rows":
		return renderRows(q)
	case "collisions":
		return renderCollisions(q)
	case "playground":
		return renderPlayground(q)
	}
	for _, j := range jobs() {
		if page == j.page {
			return renderPlanner(j, q)
		}
	}
	return md.H1("No such page") + md.Paragraph("Choose a page above, or look a key up.") + lookUpForm(q)
}

// readQuery parses up to room bytes of a query, and reports whether that was all.
func readQuery(raw string, room int) (q query, isWhole bool) {
	kept := raw
	if len(kept) > room {
		kept = kept[:room]
		if at := strings.IndexByte(kept[room-2:], '%'); at >= 0 { // half an escape would void its field
			kept = kept[:room-2+at]
		}
	}
	fields := 1
	for at, b := range []byte(kept) {
		if b == '&' {
			if fields++; fields > mostFields {
				kept = kept[:at]
				break
			}
		}
	}
	q, _ = url.ParseQuery(kept) // a field with a bad escape counts as missing
	return q, kept == raw
}

// invitation ends a page that has nothing to show yet.
func invitation() string {
	return pageLink("Add a key", "add") + ", or try the " + pageLink("playground", "playground") + ", which needs no transaction."
}
