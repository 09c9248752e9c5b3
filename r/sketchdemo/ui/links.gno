package ui

import (
	"strings"

	"gno.land/p/moul/md/v0"
)

// Every path in this file is one literal, so that the tool can move it to another
// namespace or version. It deploys the demo only together with all that is linked here.

// HomeURL is the demo's home page.
const HomeURL = "/r/sketch/sketchdemo"

// PackageURL returns the page of a package, such as "bloom/window".
func PackageURL(name string) string {
	return map[string]string{
		"countminsketch":        "/p/sketch/countminsketch/v0",
		"countminsketch/window": "/p/sketch/countminsketch/window/v0",
		"bloom":                 "/p/sketch/bloom/v0",
		"bloom/window":          "/p/sketch/bloom/window/v0",
		"bloom/monoid":          "/p/sketch/bloom/monoid/v0",
		"decaytopk":             "/p/sketch/decaytopk/v0",
		"throttle":              "/p/sketch/throttle/v0",
		"keyset":                "/p/sketch/keyset/v0",
		"keycount":              "/p/sketch/keycount/v0",
		"addrkey":               "/p/sketch/addrkey/v0",
		"hyperloglog":           "/p/sketch/hyperloglog/v0",
	}[name]
}

func exampleURL(name string) string {
	return map[string]string{
		"trending":   "/r/sketch/examples/trending",
		"throttle":   "/r/sketch/examples/throttle",
		"dedupe":     "/r/sketch/examples/dedupe",
		"aggregator": "/r/sketch/examples/aggregator",
		"visitors":   "/r/sketch/examples/visitors",
		"airdrop":    "/r/sketch/examples/airdrop",
		"blocklist":  "/r/sketch/examples/blocklist",
	}[name]
}

// Namespace returns the one that the demo was deployed under.
func Namespace() string { return strings.Split(HomeURL, "/")[2] }

// PackageLink links a package's name to its page.
func PackageLink(name string) string { return md.Link(name, PackageURL(name)) }

// ExampleLink links an example's name to its page.
func ExampleLink(name string) string { return md.Link(name, exampleURL(name)) }

// PageLink links to a page of the demo. Its text is markdown already, which
// md.Link would escape again.
func PageLink(text, page string) string { return "[" + text + "](" + HomeURL + ":" + page + ")" }
