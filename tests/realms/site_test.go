package realms

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"gnosketch/dev/lab"
	"gnosketch/internal/gnopkg"
	"gnosketch/internal/replay"
	"gnosketch/tests/harness"
)

// site is gnoweb over a node with the whole project.
type site struct {
	*lab.Lab
	url string
}

func newBrowser(t *testing.T) context.Context {
	var path string
	for _, name := range []string{cmp.Or(os.Getenv("CHROMIUM"), "chromium"), "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" {
		t.Skip("no Chromium found")
	}
	// chromedp turns the sandbox off by itself, and only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

const demoURL = "/r/sketch/sketchdemo"

func newSite(t *testing.T) site {
	node := harness.NewLab(t)
	must(node.Install(t.Context(), nil, must(gnopkg.Project(gnopkg.Namespace))...))
	server := httptest.NewServer(must(node.Web(demoURL)))
	t.Cleanup(server.Close)
	return site{node, server.URL}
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

// text returns the words of a page of the demo, with single spaces.
func (s site) text(t *testing.T, page string) string {
	return strings.Join(strings.Fields(s.content(t, demoURL+page).Text()), " ")
}

func (s site) add(keys ...string) {
	for some := range slices.Chunk(keys, replay.MaxBatch) {
		s.MustCall(replay.Realm, "AddMany", some...)
	}
}

// texts returns the text of each element.
func texts(elements *goquery.Selection) []string {
	return elements.Map(func(_ int, element *goquery.Selection) string { return strings.TrimSpace(element.Text()) })
}

// numbered returns count keys that start with prefix.
func numbered(prefix string, count int) (keys []string) {
	for i := range count {
		keys = append(keys, prefix+strconv.Itoa(i))
	}
	return keys
}

// projectPages returns the page of every package and realm that users can choose.
func projectPages() (paths []string) {
	for _, p := range must(gnopkg.Project(gnopkg.Namespace)) {
		if p.IsLibrary() || strings.HasPrefix(p.Path, "gno.land/r/") {
			paths = append(paths, strings.TrimPrefix(p.Path, "gno.land"))
		}
	}
	return paths
}

// number reads one as a page writes it.
func number(text string) float64 {
	return must(strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64))
}
