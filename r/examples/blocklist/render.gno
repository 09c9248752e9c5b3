package blocklist

import (
	"net/url"
	"strconv"
	"strings"

	"gno.land/p/jeronimoalbi/mdform/v0"
	"gno.land/p/nt/markdown/sanitize/v0"
)

// maxPathLen bounds a page's gas. It has room for over 1,000 bytes, all escaped.
const maxPathLen = 4000

// Render shows the state of the list, and looks up the key in ?key=.
func Render(path string) string {
	// gnoweb gives each name in the address to an input in its header, which the
	// label would focus, so the field takes the other spelling.
	field := "key"
	if strings.Contains(path, "?key=") {
		field = "Key"
	}
	form := mdform.New("path", "check").Input(field, "placeholder", "A key to look up")
	return "# Blocklist\n\nA Bloom filter of blocked keys, which its owner builds off the chain.\n\n" +
		verdict(path) + form.String() + "\n" +
		"## The list\n\n" + uploadState() + "\n\n" + fill() + "\n\n" +
		"Owner: " + owner.String() + "\n\nThese commands replace the list, which stays in use meanwhile:\n\n" +
		"```\ngnosketch build bloom -capacity " + strconv.Itoa(capacity) + " \\\n  -fpr " + strconv.FormatFloat(fpr, 'f', -1, 64) +
		" -o list.bloom keys.txt\ngnosketch push -key KEY \\\n  -remote ADDRESS -chainid ID \\\n  -realm gno.land/r/sketch/examples/blocklist \\\n  list.bloom\n```\n" + footer
}

const footer = "\n---\n\nAn example of [bloom](/p/sketch/bloom/v0) · " +
	"[Source](/r/sketch/examples/blocklist$source&file=blocklist.gno)\n"

func verdict(path string) string {
	if len(path) > maxPathLen {
		return "That key is too long for this page, so go back in your browser to get it. `IsBlocked` takes any length.\n\n"
	}
	_, rawQuery, _ := strings.Cut(path, "?")
	query, err := url.ParseQuery(rawQuery)
	key := strings.TrimSpace(query.Get("key") + query.Get("Key")) // as gnosketch build does
	if err != nil {
		return "In an address, a key must be URL-escaped. The form does that for you.\n\n"
	} else if key == "" {
		return ""
	}

	shown := sanitize.InlineCode(key)
	if quoted := strconv.Quote(key); quoted != `"`+key+`"` {
		shown = sanitize.InlineCode(quoted) + " (quoted as in Go, so that every character shows)"
	}
	switch {
	case IsBlocked(key):
		return "**Blocked:** " + shown + " is on the list, or is a false positive.\n\n"
	case missing > 0:
		return "**Not blocked:** " + shown + " may still be on the new list, in a piece that has not arrived.\n\n"
	}
	return "**Not blocked:** " + shown + " is certainly not on the list.\n\n"
}

func uploadState() string {
	switch {
	case awaited == "":
		return "**Nothing has been uploaded yet.**"
	case missing == 0:
		return "**The latest upload is complete.**"
	}
	return "**The latest upload is not complete:** it lacks " + plural(int64(missing), "piece") +
		". Until then some keys are answered from the old list."
}

func fill() string {
	count, rate := list.Count(), list.FalsePositiveRate()
	switch {
	case missing > 0: // both figures assume that keys are spread over all of the pages
		return "The number of keys and the rate of mistakes are known once it is complete."
	case count == 0:
		return "The list is empty, and has room for " + plural(capacity, "key") + "."
	case rate > 0.5:
		return "The list is **far over its capacity**, and blocks most keys by mistake."
	}
	mistakes := "Fewer than 1 in a million"
	if rate >= 1e-6 {
		mistakes = "About 1 in " + commas(int64(1/rate))
	}
	return "It holds about " + plural(count, "key") + ", and was sized for " + commas(capacity) + ". " +
		mistakes + " other keys is blocked by mistake."
}

func plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return commas(n) + " " + noun
}

func commas(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return commas(n/1000) + "," + strconv.FormatInt(1000+n%1000, 10)[1:]
}
