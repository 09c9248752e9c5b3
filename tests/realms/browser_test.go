package realms

import (
	_ "embed"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	cms "gnosketch/go/countminsketch"
)

func TestFormsInABrowser(t *testing.T) {
	t.Parallel()
	s, browser := newSite(t), newBrowser(t)
	open := func(page string) { require.NoError(t, chromedp.Do(browser, chromedp.Navigate(s.url+demoURL+page))) }
	// A field's name has two spellings.
	input := func(name string) string { return `md-renderer input[name="` + name + `" i]` }
	value := func(name string) string {
		return must(chromedp.Run(browser, chromedp.Evaluate[string](`document.querySelector('`+input(name)+`').value`)))
	}
	// submit fills in fields, given as names and values, and returns the next page's text.
	submit := func(fields ...string) string {
		for field := range slices.Chunk(fields, 2) {
			require.NoError(t, chromedp.Do(browser, chromedp.Evaluate[chromedp.Void](
				`document.querySelector('`+input(field[0])+`').value = `+string(must(json.Marshal(field[1]))))))
		}
		must(chromedp.RunResponse(browser, chromedp.Click(chromedp.CSS(`form:has(input[name="`+fields[0]+`" i]).gno-form input[type=submit]`))))
		assert.Empty(t, must(chromedp.Run(browser, chromedp.Evaluate[[]string](`[...document.querySelectorAll("md-renderer label")]
			.filter(label => label.control !== label.nextElementSibling).map(label => label.innerText)`))), "these labels focus something else")
		return must(chromedp.Run(browser, chromedp.Text(chromedp.CSS("md-renderer"))))
	}

	const key = `it's <b> & "$HOME"?`
	s.add(key, key, "mango ")
	open("")
	assert.Contains(t, submit("k", key), "Key: "+key)
	assert.Regexp(t, `(?s)Added exactly once.*different key from mango`, submit("k", "mango "))
	assert.Contains(t, submit("k", "mango"), "Never added")
	open(":add")
	assert.Contains(t, submit("key", "R&D"), `-args 'R&D'`)
	assert.Regexp(t, `(?s)different key from mango.*-args \$'mango\\x20'`, submit("key", "mango "))

	open(":playground")
	assert.Contains(t, submit("words", "tea for two tea", "width", "16", "depth", "4"), "“tea” came 2 times.")
	long := strings.Repeat(`Call me "Ishmael", for now. `, 90) + "End"
	page := submit("words", long, "width", "wide")
	assert.Regexp(t, `(?s)Shorten the text.*Check the width`, page)
	assert.NotContains(t, page, "key")
	assert.Equal(t, []string{long, "wide", "4"}, []string{value("words"), value("width"), value("depth")})

	open(":planner/seen")
	assert.Contains(t, submit("keys", "50k", "error", "0,1 %"), "bloom.MustNew(50000, 0.001)")
	assert.Contains(t, submit("keys", "50.000"), "is ambiguous")
	assert.Equal(t, []string{"50.000", "0,1 %"}, []string{value("keys"), value("error")})

	// An answer outlasts the forms that do not ask for it.
	follow := func(link string) {
		must(chromedp.RunResponse(browser, chromedp.Evaluate[chromedp.Void](`[...document.querySelectorAll("md-renderer a")].find(a => a.innerText == "`+link+`").click()`)))
	}
	submit("keys", "250k", "length", "12")
	follow("What is trending?")
	submit("top", "5")
	assert.Contains(t, submit("top", "many"), "Check the keys to show")
	follow("How often lately?")
	follow("plan a rate limit")
	assert.Contains(t, submit("calls", "3"), "throttle.MustNew(100000, 3, 1000)")
	follow("Seen before?")
	assert.Equal(t, []string{"250,000", "0.1", "12"}, []string{value("keys"), value("error"), value("length")})

	// The arrivals follow the keys, up and down, until the user gives them.
	for _, job := range []string{":planner", ":planner/lately"} {
		open(job)
		assert.Contains(t, submit("keys", "50m"), "This plan assumes 500,000,000 arrivals")
		assert.Contains(t, submit("keys", "300"), "This plan assumes 3,000 arrivals")
		assert.NotContains(t, submit("arrivals", "3,000"), "assumes")
		follow("Seen before?")
		submit("keys", "200")
		follow("How often?")
		assert.Equal(t, "3,000", value("arrivals"))
		assert.Contains(t, submit("arrivals", ""), "This plan assumes 2,000 arrivals")
		assert.Contains(t, submit("arrivals", "100"), "Raise the arrivals, or empty that field.")
	}
}

//go:embed testdata/broken_words.js
var brokenWords string

func TestPagesFitAPhone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	long := strings.Repeat("a long key ", 11)
	s.add(append(slices.Repeat([]string{long}, 1000), sharing(long, 0, "gno.land/p/some/other/package/v", 5)...)...)
	s.MustCall("gno.land/r/sketch/examples/trending", "Vote", "a-tag-of-some-length-in-one-word")

	pages := projectPages()
	for _, page := range []string{
		"key?k=" + url.QueryEscape(long), "add?key=" + url.QueryEscape(long), "trending", "collisions", "rows?page=8",
		"rows?row=0&column=" + strconv.Itoa(cms.NewDefault().Index(long, 0)), "planner/acted",
		"playground?width=4&depth=4&words=incomprehensibilities+of+the+whale+and+of+the+harpooneer",
		"planner?keys=1b&arrivals=900b", "planner/seen?keys=50m", "planner/seen?keys=20", "planner/trending", "planner/rate?keys=50m", "planner/exact",
		"planner/lately?keys=1b&over=1", "planner/trending?pace=1000b",
		"planner/lately&calls=7&blocks=8&keys=250,000&arrivals=300,000&over=9&error=0.5&spread=2.5&top=3&halflife=4&pace=5&doubt=6&length=12",
	} {
		pages = append(pages, demoURL+":"+page)
	}
	browser := newBrowser(t)
	for _, page := range pages {
		require.NoError(t, chromedp.Do(browser, chromedp.EmulateViewport(360, 700), chromedp.Navigate(s.url+page)))
		assert.Empty(t, must(chromedp.Run(browser, chromedp.Evaluate[[]string](brokenWords))), "%s splits these over two lines", page)
		fits := must(chromedp.Run(browser, chromedp.Evaluate[bool](
			`(page => page.scrollWidth <= 360 && [...page.querySelectorAll("img")].every(i => i.naturalWidth > 0))(document.querySelector("md-renderer"))`)))
		assert.True(t, fits, "%s is too wide for a phone, or its picture is broken", page)
	}

	require.NoError(t, chromedp.Do(browser, chromedp.Navigate(s.url+demoURL+":rows?row=3&column=255")))
	bottom := must(chromedp.Run(browser, chromedp.Evaluate[float64](`document.querySelector("td strong").getBoundingClientRect().bottom`)))
	assert.Less(t, bottom, 700.0, "a link to a cell does not show it")
}
