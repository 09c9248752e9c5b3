package tests

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/bench"
	"gnosketch/internal/replay"
	"gnosketch/internal/source"
)

const demoURL = "/r/sketch/sketchdemo"

// site is gnoweb over a node with the whole project.
type site struct {
	*bench.Lab
	url string
}

func newSite(t *testing.T) site {
	lab := newLab(t)
	must(lab.Install(t.Context(), nil, must(source.Project(source.Namespace))...))
	server := httptest.NewServer(must(lab.Web(demoURL)))
	t.Cleanup(server.Close)
	return site{lab, server.URL}
}

// get returns a page, which must load.
func (s site) get(t *testing.T, path string) *goquery.Document {
	response := must(http.Get(s.url + path))
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode, path)
	return must(goquery.NewDocumentFromReader(response.Body))
}

// content returns what the realm put on a page.
func (s site) content(t *testing.T, path string) *goquery.Selection {
	content := s.get(t, path).Find("md-renderer")
	require.Equal(t, 1, content.Length(), path)
	return content
}

func TestPages(t *testing.T) {
	t.Parallel()
	s := newSite(t)

	t.Run("every link on the home page loads", func(t *testing.T) {
		s.MustCall(replay.Realm, "Add", "first")
		home := s.content(t, "/")
		require.Equal(t, 2, home.Find("form").Length())
		require.True(t, strings.HasPrefix(home.Find("img").AttrOr("src", ""), "data:image/svg+xml;base64,"))
		links := home.Find(`a[href^="/"]`)
		require.Greater(t, links.Length(), 15)
		for _, link := range links.EachIter() {
			page := s.get(t, link.AttrOr("href", ""))
			if strings.HasPrefix(link.AttrOr("href", ""), "/p/") {
				assert.Contains(t, page.Text(), "Guarantees", "the README of %s", link.Text())
			}
		}
	})

	t.Run("any key is text, and its link reaches its page", func(t *testing.T) {
		// How each is shown, where that is not the key itself.
		keys := []struct{ key, shown string }{
			{key: `<script>alert("x")</script>`}, {key: "[a](/b) ![c](/d)"}, {key: `a|b\|c`}, {key: "**a** `b` ~c~ #"},
			{key: "$x$ and $$y$$"}, {key: "@admin"}, {key: "to g1jg8mtutu9khhfwc4nxmuhcpftf0pajdhfvsqf5"},
			{key: "http://example.com www.example.com a@b.co"}, {key: "../..?a=b&c#d%2F+"}, {key: "&amp; &#124; :smile:"},
			{key: "<gno-columns> {#id}"}, {key: "日本語 🙂"}, {key: `\`}, {key: "."}, {key: `"quoted" -- it's...`},
			{" ", `" "`}, {"a\n# b", `"a\n# b"`}, {"\u202eab\u200b", `"\u202eab\u200b"`}, {"\xff\x00", `"\xff\x00"`},
		}
		for i, k := range keys {
			shown, count := cmp.Or(k.shown, k.key), 3+3*i // enough to lead the table
			s.MustCall(replay.Realm, "AddMany", slices.Repeat([]string{k.key}, count)...)

			cell := s.content(t, demoURL).Find("tbody tr").First().Children().First()
			assert.Equal(t, "1. "+shown, strings.TrimSpace(cell.Text()))
			assert.Equal(t, 1, cell.Find("*").Length(), "%q made more than its link", k.key)

			page := s.content(t, cell.Find("a").AttrOr("href", ""))
			assert.Equal(t, "Key: "+shown, page.Find("h1").Text())
			assert.Zero(t, page.Find("h1 *").Length(), k.key)
			assert.Contains(t, page.Text(), "Estimate: "+strconv.Itoa(count)+".")
			assert.Contains(t, page.Text(), "Trending at number 1.")

			playground := s.content(t, demoURL+":playground?width=4&depth=1&words="+url.QueryEscape(k.key+" a b c d e f g h"))
			assert.Zero(t, playground.Find("td :not(strong), li *").Length(), k.key)
			assert.Equal(t, 3, playground.Find("input[type=text]").Length(), k.key)
			planner := s.content(t, demoURL+":planner?keys=x"+url.QueryEscape(k.key))
			assert.Zero(t, planner.Find("details p *").Length(), k.key)
		}
	})

	t.Run("bad input gets help", func(t *testing.T) {
		for path, want := range map[string]string{
			"nowhere/at/all": "No such page", "key": "A key is 1 to 128 bytes", "key?k=" + strings.Repeat("k", 129): "A key is 1 to 128 bytes",
			"rows?page=9": "from 1 to 8", "rows?page=-1": "from 1 to 8", "collisions?page=x": "Check the page",
			"playground?width=3": "from 4 to 16", "playground?depth=99999999999999999999": "from 1 to 4",
			"playground?words=" + strings.Repeat("a+", 61): "takes 60 words", "playground?words=" + strings.Repeat("a", 5000): "too long",
			"planner?keys=0": "Check the number of keys", "planner?error=NaN": "Check the error", "planner?error=0,5": "a point for decimals",
			"planner?halflife=1e3": "Check the half-life", "planner?keys=1000000000&error=0.01": "Too many keys for one filter",
			"planner?error=0.01": "-max-deposit 136000000ugnot", "planner?keys=20": "An exact bptree is the better choice", "planner?keys=+5,000&error=25%25": "bloom.New(5000, 0.25)",
		} {
			assert.Contains(t, s.content(t, demoURL+":"+path).Text(), want, path)
		}
	})

	t.Run("the playground explains each difference", func(t *testing.T) {
		playground := s.content(t, demoURL+":playground")
		assert.Equal(t, "“on” 2 3 (1 over)", strings.Join(strings.Fields(playground.Find("tbody tr").Eq(3).Text()), " "))
		assert.Equal(t, []string{
			"“on” shares its counter in row 0 with “and” (total 3); in row 1 with “cat”, “sat”, “and” (total 7).",
			"“and” shares its counter in row 0 with “on” (total 3); in row 1 with “cat”, “sat”, “on” (total 7).",
		}, playground.Find("li").Map(func(_ int, item *goquery.Selection) string { return item.Text() }))
		shared := playground.Find(`a:contains("A link to this")`).AttrOr("href", "")
		assert.Equal(t, playground.Text(), s.content(t, shared).Text())
	})
}
