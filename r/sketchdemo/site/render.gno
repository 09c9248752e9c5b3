package site

import (
	"strings"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/sketchdemo/planner/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

const maxKeyLen = decaytopk.MaxKeyLen

// Reading a query takes 25,000 gas a byte, so a page reads only so much of one.
const (
	queryRoom      = 3*maxKeyLen + 50 // a key with every byte escaped
	playgroundRoom = 4000             // far more than it takes, so that a long text stays in the form
)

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
	if page == "playground" {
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
	return md.H1("No such page") + md.Paragraph("Choose a page above, or look a key up.") + lookUpForm(q)
}

// invitation ends a page that has nothing to show yet.
func invitation() string {
	return ui.PageLink("Add a key", "add") + ", or try the " + ui.PageLink("playground", "playground") + ", which needs no transaction."
}

func lookUpForm(q ui.Query) string {
	return q.Form("key", ui.Field{Name: "k", Label: "A key to look up"})
}

func addForm(q ui.Query) string { return q.Form("add", ui.Field{Name: "key", Label: "A key to add"}) }
