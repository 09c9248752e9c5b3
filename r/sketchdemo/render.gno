package sketchdemo

import (
	"net/url"
	"strconv"
	"strings"

	"gno.land/p/moul/md/v0"
	"gno.land/p/nt/mdalert/v0"
	"gno.land/p/nt/mux/v0"
)

// Render returns the page at path.
func Render(path string) string {
	// Parsing a query is dear, so it gets only the room for its input with every byte escaped.
	room := 3*MaxKeyLen + 50
	if strings.HasPrefix(path, "playground?") {
		room = 3*maxTextLen + 100
	}
	if len(path) > room {
		return menu() + problem("That address is too long", "A key is at most "+commas(MaxKeyLen)+" bytes, and the playground takes "+
			commas(maxWords)+" words in "+commas(maxTextLen)+" bytes.")
	}
	// The router is built here, since a stored one would cost a deposit.
	router := mux.NewRouter()
	route := func(pattern string, page func(query map[string][]string) string) {
		router.HandleFunc(pattern, func(res *mux.ResponseWriter, req *mux.Request) { res.Write(page(req.Query)) })
	}
	route("", renderHome)
	route("key", renderKey)
	route("rows", renderRows)
	route("collisions", renderCollisions)
	route("playground", renderPlayground)
	route("planner", renderPlanner)
	router.SetNotFoundHandler(func(res *mux.ResponseWriter, _ *mux.Request) {
		res.Write(md.H1("No such page") + md.Paragraph("Choose a page above, or look a key up.") + lookUpForm())
	})
	return menu() + router.Render(path)
}

func problem(title, advice string) string { return mdalert.Warning(title, advice) + "\n" }

// field returns what was typed for name, or fallback if that is nothing.
func field(query map[string][]string, name, fallback string) string {
	if typed := strings.TrimSpace(url.Values(query).Get(name)); typed != "" {
		return typed
	}
	return fallback
}

// wholeNumber reads a number from least to most, with or without its commas.
// Otherwise it returns a complaint that names what.
func wholeNumber(what, typed string, least, most int) (n int, complaint string) {
	n, err := strconv.Atoi(strings.ReplaceAll(typed, ",", ""))
	if err != nil || n < least || n > most || strings.Contains(typed, ",") && typed != commas(n) {
		return least, problem("Check the "+what, "It must be a whole number from "+commas(least)+" to "+commas(most)+
			", not "+asText(typed, 24)+".")
	}
	return n, ""
}
