package tests

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/replay"
)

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

func TestFormsInABrowser(t *testing.T) {
	t.Parallel()
	browser, s := newBrowser(t), newSite(t)
	const key = `it's <b> & "$HOME"?`
	s.MustCall(replay.Realm, "AddMany", key, key)

	// fill opens a page, types each value into its input, and returns the form's selector.
	fill := func(page string, fields ...string) chromedp.CSS {
		require.NoError(t, chromedp.Do(browser, chromedp.Navigate(s.url+demoURL+page)))
		for i := 0; i < len(fields); i += 2 {
			input := `md-renderer input[name="` + fields[i] + `"]`
			require.NoError(t, chromedp.Do(browser, chromedp.Evaluate[chromedp.Void](`document.querySelector('`+input+`').value = ""`),
				chromedp.SendKeys(chromedp.CSS(input), fields[i+1])))
		}
		return chromedp.CSS(`md-renderer form:has(input[name="` + fields[0] + `"])`)
	}
	submit := func(page string, fields ...string) string {
		must(chromedp.RunResponse(browser, chromedp.Click(fill(page, fields...)+" input[type=submit]")))
		return must(chromedp.Run(browser, chromedp.Text(chromedp.CSS("md-renderer"))))
	}
	page := submit("", "k", key)
	require.Contains(t, page, "Key: "+key)
	require.Contains(t, page, "Estimate: 2.")
	require.Regexp(t, `“tea”\s+2\s+2`, submit(":playground", "words", "tea for two tea", "width", "16", "depth", "4"))
	require.Contains(t, submit(":planner", "keys", "50,000", "error", "0.1%", "halflife", "600"), "decaytopk.New(1000, 600)")

	// The form for Add builds a command.
	form := fill("", "key", "typed")
	require.NoError(t, chromedp.Do(browser, chromedp.Click(form+" input[type=submit]")))
	require.Eventually(t, func() bool { // gnoweb fills it in after a pause
		command := must(chromedp.Run(browser, chromedp.Text(form+" pre")))
		return strings.Contains(command, `-pkgpath "`+replay.Realm+`" -func "Add" -args $'typed'`)
	}, time.Minute, 50*time.Millisecond)

	for _, page := range []string{"", ":key?k=a", ":rows", ":collisions", ":playground", ":planner"} {
		require.NoError(t, chromedp.Do(browser, chromedp.EmulateViewport(375, 700), chromedp.Navigate(s.url+demoURL+page)))
		fits := must(chromedp.Run(browser, chromedp.Evaluate[bool](
			`document.documentElement.scrollWidth <= 375 && [...document.querySelectorAll("md-renderer img")].every(i => i.naturalWidth > 0)`)))
		require.True(t, fits, "%q is too wide for a phone, or its picture is broken", page)
	}
}
