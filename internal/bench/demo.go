package bench

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	cms "gnosketch/go/countminsketch"
	"gnosketch/internal/replay"
	"gnosketch/internal/source"
)

// Page is a page of the demo, and the gas of a transaction that renders it.
type Page struct {
	Name, Path string
	Gas        int64
}

// WorstPages fills the demo with the keys that are dearest to show, and renders
// each page with its dearest input.
func (l *Lab) WorstPages() []Page {
	l.Deploy(l.Package("sketchdemo"))
	var noise []string // an uneven heat map is the dearest to draw
	for i := range 2000 {
		noise = append(noise, strconv.Itoa(i*i%1009%(1+i%400)))
	}
	for keys := range slices.Chunk(noise, replay.MaxBatch) {
		l.MustCall(replay.Realm, "AddMany", keys...)
	}

	// Keys of full length that are dearest to escape, and share the victim's cells.
	longKey := func(i int) string { return strings.Repeat("\xff", 122) + strconv.Itoa(100_000+i) }
	sketch, victim, rivals := cms.NewDefault(), longKey(0), []string{}
	for i := 1; len(rivals) < 64; i++ {
		if row := len(rivals) % 4; sketch.Index(longKey(i), row) == sketch.Index(victim, row) {
			rivals = append(rivals, longKey(i))
		}
	}
	for range 12 { // enough to trend
		l.MustCall(replay.Realm, "AddMany", slices.Repeat(rivals[:32], 3)...)
	}
	l.MustCall(replay.Realm, "AddMany", rivals[32:]...)

	var words []string
	for i := range 60 {
		words = append(words, "\xff\xff\xff\xff\xff"+strconv.Itoa(10+i))
	}
	pages := []Page{
		{Name: "Home", Path: "?"}, {Name: "A key", Path: "key?k=" + url.QueryEscape(victim)}, {Name: "Rows", Path: "rows?"},
		{Name: "Collisions", Path: "collisions?"},
		{Name: "Playground", Path: "playground?width=4&depth=4&words=" + url.QueryEscape(strings.Join(words, " "))},
		{Name: "Planner", Path: "planner?keys=800000&error=0.01"},
		{Name: "No such page", Path: "x?"},
	}
	const probe = "gno.land/r/bench/probe"
	l.Deploy(source.Inline(probe, `package probe
import "`+replay.Realm+`"
func Show(cur realm, path string) int { return len(sketchdemo.Render(path)) }`))
	for i, page := range pages {
		room := 434 // the longest path that the demo reads
		if page.Name == "Playground" {
			room = 1600
		}
		pages[i].Path += strings.Repeat("&a", (room-len(page.Path))/2)
		pages[i].Gas = l.MustCall(probe, "Show", pages[i].Path).Gas
	}
	return pages
}

// EventGas returns the gas of the demo's Add, and of the same call in a copy of
// the demo that emits no event.
func (l *Lab) EventGas() (with, without int64) {
	var gas []int64
	for _, name := range []string{"loud", "mute"} {
		demo := l.Package("sketchdemo")
		demo.Path, demo.Files = "gno.land/r/"+name+"/sketchdemo", maps.Clone(demo.Files)
		demo.Files["gnomod.toml"] = source.Inline(demo.Path, "").Files["gnomod.toml"]
		if name == "mute" {
			demo.Files["public.gno"] = strings.NewReplacer(`chain.Emit("Add", "key", key)`, "", "\t\"chain\"\n", "").Replace(demo.Files["public.gno"])
		}
		l.Deploy(demo)
		l.MustCall(demo.Path, "AddMany", Addresses(2, replay.MaxBatch)...)
		l.MustCall(demo.Path, "AddMany", Addresses(3, replay.MaxBatch)...)
		gas = append(gas, l.MustCall(demo.Path, "Add", Addresses(4, 1)[0]).Gas)
	}
	return gas[0], gas[1]
}
