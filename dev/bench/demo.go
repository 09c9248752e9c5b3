package bench

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"gnosketch/dev/lab"
	cms "gnosketch/go/countminsketch"
	"gnosketch/internal/gnopkg"
	"gnosketch/internal/replay"
)

// Page is a page of the demo, and the gas of a transaction that renders it.
type Page struct {
	Name, Path string
	Gas        int64
	shows      string // if the path reached the work that it is meant to measure
}

// tablePlaces is the capacity of the demo's top-k table.
const tablePlaces = 256

// dearKeys are the kinds of key that are dearest to show. Each is a pattern that
// a number of six digits completes.
var dearKeys = []string{
	strings.Repeat("\xff", 122) + "%d",        // escaped for the text and for the link
	"%d" + strings.Repeat("\u0645", 61),       // each character is looked up
	"%d" + strings.Repeat("\u0645\u200d", 24), // and each joiner looks at the next
	"%d" + strings.Repeat("$", 122),           // written as entities
}

// probes go into a copy of the demo. Roughen makes the heat map uneven, which is
// the dearest to draw. Refill starts the table again, with keys that no key seen
// once can displace.
const probes = `func Show(cur realm, path string) string { return Render(path) }
func Roughen(cur realm) { for i := 0; i < 400; i++ { counts.AddN(string(rune(i)), 1<<uint(i*i%13)) } }
func Refill(cur realm, keys ...string) { trending.Reset(); for _, key := range keys { trending.AddN(key, 5, runtime.ChainHeight()) } }
`

// WorstPages returns each page with the most gas that it took, among streams of
// the keys that are dearest to show, and with its dearest input.
func (l Bench) WorstPages() (worst []Page) {
	realm := l.copyDemo("worst", strings.NewReplacer("func Add(", probes+"func Add("))
	l.MustCall(realm, "Roughen")
	for _, pattern := range dearKeys {
		for _, page := range dearPages(l.crowd(realm, pattern)) {
			receipt := l.MustCall(realm, "Show", page.Path)
			if !strings.Contains(receipt.Result, page.shows) {
				panic(page.Name + " was refused, and so not measured: it lacks " + page.shows)
			}
			page.Gas = receipt.Gas
			if at := slices.IndexFunc(worst, func(p Page) bool { return p.Name == page.Name }); at < 0 {
				worst = append(worst, page)
			} else if page.Gas > worst[at].Gas {
				worst[at] = page
			}
		}
	}
	return worst
}

// crowd fills a demo so that every list on its pages is as long as it gets, and
// returns a key that shares each of its cells with many others.
func (l Bench) crowd(realm, pattern string) (victim string) {
	// A list names four keys of a cell at most, but a cell's own page names 25. So
	// the trending keys share one cell, and the recent ones come in fours.
	sketch, next := cms.NewDefault(), 100_000
	sharing := func(key string, row, count int) (keys []string) {
		for len(keys) < count {
			next++
			if other := fmt.Sprintf(pattern, next); sketch.Index(other, row) == sketch.Index(key, row) {
				keys = append(keys, other)
			}
		}
		return keys
	}
	victim = fmt.Sprintf(pattern, next)
	leaders := slices.Concat(sharing(victim, 0, 25), sharing(victim, 1, 4), sharing(victim, 2, 3))
	others := make([]string, tablePlaces-len(leaders))
	for i := range others {
		others[i] = fmt.Sprintf(pattern, 999_999-i)
	}
	l.MustCall(realm, "Refill", others...)
	for range 2 { // so that they lead the others
		l.MustCall(realm, "AddMany", slices.Repeat(leaders, 3)...)
	}
	recent := sharing(victim, 3, 4)
	for len(recent) < 30 { // the latest key's cells are listed first
		next++
		latest := fmt.Sprintf(pattern, next)
		recent = slices.Concat(recent, sharing(latest, 0, 3), sharing(latest, 1, 3), sharing(latest, 2, 3), sharing(latest, 3, 3), []string{latest})
	}
	l.MustCall(realm, "AddMany", recent...)
	return victim
}

// dearPages returns the paths to try. Each has a longer query than its page reads.
func dearPages(victim string) []Page {
	const room, playgroundRoom = 400, 4000
	words := make([]string, 60)
	for i := range words {
		words[i] = victim[20:24] + strconv.Itoa(10+i)
	}
	text, playground := url.QueryEscape(strings.Join(words, " ")), "playground?width=4&depth=4&words="
	column := strconv.Itoa(cms.NewDefault().Index(victim, 0))
	pages := []Page{
		{Name: "Home", Path: "?", shows: "All 32 trending keys"},
		{Name: "A key", Path: "key?k=" + url.QueryEscape(victim), shows: "shared with"},
		{Name: "A key", Path: "key?k=" + strings.Repeat("'", playgroundRoom), shows: "That key is too long"},
		{Name: "Add a key", Path: "add?key=" + url.QueryEscape(victim), shows: "maketx"},
		{Name: "Trending", Path: "trending?", shows: "32. "},
		{Name: "Rows", Path: "rows?row=0&column=" + column, shows: "it counts"},
		{Name: "Collisions", Path: "collisions?", shows: "Page 1 of"},
		{Name: "Playground", Path: "playground?depth=4&words=" + text + "&width=4" + strings.Repeat("+", playgroundRoom), shows: "The counters"},
		{Name: "Playground", Path: playground + strings.Repeat("'", playgroundRoom), shows: "Shorten the text"},
		{Name: "Playground", Path: playground + strings.Repeat("\u2003", playgroundRoom), shows: "Playground"},
		{Name: "Playground", Path: "playground?depth=" + strings.Repeat("\xff", playgroundRoom), shows: "Check the depth"},
		{Name: "Planner", Path: "planner/seen-lately?keys=1,000,000,000&error=0.001", shows: "The code"},
		{Name: "Planner", Path: "planner/acted&" + strings.Repeat("over=1,000,000,000&", 12) + "?keys=1b", shows: "The code"},
		{Name: "Planner", Path: "planner?keys=" + strings.Repeat("1,", room), shows: "Check the number"},
		{Name: "No such page", Path: "x?", shows: "No such page"},
	}
	for i := range pages {
		pages[i].Path += "&a=" + strings.Repeat("+", playgroundRoom)
	}
	return pages
}

// copyDemo deploys the demo under a path of its own, with edits to its public
// functions, and returns that path.
func (l Bench) copyDemo(name string, edits *strings.Replacer) string {
	demo := l.Package("sketchdemo")
	demo.Path, demo.Files = "gno.land/r/"+name+"/sketchdemo", maps.Clone(demo.Files)
	demo.Files["gnomod.toml"] = gnopkg.Inline(demo.Path, "").Files["gnomod.toml"]
	demo.Files["public.gno"] = edits.Replace(demo.Files["public.gno"])
	l.Deploy(demo)
	return demo.Path
}

// EventGas returns the gas of the demo's Add, and of the same call in a copy of
// the demo that emits no event.
func (l Bench) EventGas() (with, without int64) {
	addGas := func(realm string) int64 {
		l.MustCall(realm, "AddMany", lab.Addresses(2, replay.MaxBatch)...)
		l.MustCall(realm, "AddMany", lab.Addresses(3, replay.MaxBatch)...)
		return l.MustCall(realm, "Add", lab.Addresses(4, 1)[0]).Gas
	}
	mute := strings.NewReplacer(`chain.Emit("Add", "key", key)`, "", "\t\"chain\"\n", "")
	return addGas(l.copyDemo("loud", strings.NewReplacer())), addGas(l.copyDemo("mute", mute))
}
