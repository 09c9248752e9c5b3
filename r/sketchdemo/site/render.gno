package site

import (
	"strings"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/sketchdemo/planner/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

const maxKeyLen = decaytopk.MaxKeyLen

// Reading a query takes 25,000 gas a byte, so a page reads only so much of one. A
// page that takes text reads far more than it accepts, so that it stays in the form.
const queryRoom, keyRoom, playgroundRoom = 400, 1500, 4000

// Render returns the page at path.
func (s *Stream) Render(path string) string {
	page, raw := path, ""
	if len(page) > queryRoom {
		page = page[:queryRoom]
	}
	if at := strings.IndexByte(page, '?'); at >= 0 {
		page, raw = path[:at], path[at+1:]
	}
	room := queryRoom
	switch page {
	case "key", "add":
		room = keyRoom
	case "playground":
		room = playgroundRoom
	}
	q, isWhole := ui.ReadQuery(raw, room)
	top := menu()
	if !isWhole {
		top += ui.Problem("That was too long to read in full", "This page has only the start of what you sent. Go back in your browser for the rest.")
	}
	return top + s.renderPage(page, q)
}

func (s *Stream) renderPage(page string, q ui.Query) string {
	switch page {
	case "":
		return s.renderHome(q)
	case "key":
		return s.renderKey(q)
	case "add":
		return renderAdd(q)
	case "trending":
		return s.renderTrending()
	case "rows":
		return s.renderRows(q)
	case "collisions":
		return s.renderCollisions(q)
	case "playground":
		return renderPlayground(q)
	}
	if text, isJob := planner.Render(page, q); isJob {
		return text
	}
	return md.H1("No such page") + md.Paragraph("Choose a page above, or look a key up.") + lookUpForm(q, "")
}

// invitation ends a page that has nothing to show yet.
func invitation() string {
	return ui.PageLink("Add a key", "add") + ", or try the " + ui.PageLink("playground", "playground") + ", which needs no transaction."
}

func lookUpForm(q ui.Query, typed string) string {
	return q.Form("key", ui.Field{"k", "A key to look up", typed})
}

func addForm(q ui.Query, typed string) string {
	return q.Form("add", ui.Field{"key", "A key to add", typed})
}
