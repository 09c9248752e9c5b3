// Package throttle limits how often each caller may act. Every answer is exact.
// A crowd makes the limiter grow, and the callers who need the room pay for it.
//
// Someone who makes more accounts gets a fresh allowance with each.
package throttle

import (
	"chain"
	"chain/runtime"
	"net/url"
	"strconv"
	"strings"

	"gno.land/p/jeronimoalbi/mdform/v0"
	"gno.land/p/sketch/throttle/v0"
)

const (
	callers = 256  // room at the start, for one period's callers
	limit   = 20   // calls in a period, and at once
	period  = 1000 // blocks: about an hour

	blockMillis = 3500
)

var (
	calls  = throttle.MustNew(callers, limit, period)
	served int64
)

// Call stands for whatever your realm does. Past the limit it reverts, and says
// how long to wait.
func Call(cur realm) {
	caller := cur.Previous().Address()
	// A realm can make any number of addresses with cur.Sub. They share its allowance.
	if host, _, isSub := chain.SplitPkgSubPath(cur.Previous().PkgPath()); isSub {
		caller = chain.PackageAddress(host)
	}
	if !calls.Allow(caller.String(), runtime.ChainHeight()) {
		panic("too many calls: try again in " + duration(wait(caller, 1)))
	}
	served++
}

// Remaining returns how many calls caller could make now.
func Remaining(caller address) int64 { return calls.Remaining(caller.String(), runtime.ChainHeight()) }

// wait returns the blocks until caller can make n calls.
func wait(caller address, n int64) int64 {
	return calls.RetryAfter(caller.String(), n, runtime.ChainHeight())
}

// Render describes the limit. At "allowance?address=…" it shows that address's.
func Render(path string) string {
	page := "# Throttle\n\nAn address can [Call](/r/sketch/examples/throttle$help&func=Call) " + count(limit, "time") +
		" at once, and earns " + count(limit, "call") + " back, one by one, in " + duration(period) + ".\n\n"
	if served == 0 {
		page += "Nobody has called yet, so every address has its full allowance.\n\n"
	} else {
		page += "It has served " + count(served, "call") + ".\n\n"
	}
	field, typed := "address", ""
	if link, err := url.Parse(path); err == nil {
		query := link.Query()
		typed = strings.Join(strings.Fields(query.Get("address")+query.Get("Address")), " ") // a line break would end the field
		if query.Has(field) {                                                                // gnoweb then has an input of that name in its header, which the label would focus
			field = "Address"
		}
	}
	if path != "" {
		page += "## Allowance\n\n" + allowance(address(strings.ToLower(typed))) + "\n\n"
	}
	return page + mdform.New("path", "allowance").Input(field, "placeholder", "Address", "value", typed, "required", "true",
		"description", "Look up an address's allowance").String() + footer
}

const footer = "\n---\n\nAn example of [throttle](/p/sketch/throttle/v0) · " +
	"[Source](/r/sketch/examples/throttle$source&file=throttle.gno) · [Back to the demo](/r/sketch/sketchdemo)\n"

// allowance shows what was typed only if it is an address, which is plain letters and digits.
func allowance(caller address) string {
	if !caller.IsValid() {
		return "That is not an address, or it has a typo. An address starts with `g1` and has 40 characters."
	}

	left := Remaining(caller)
	text := "`" + caller.String() + "`\n\nIt can make **" + count(left, "call") + "** now."
	if left == 0 {
		text += " It can call again in " + duration(wait(caller, 1)) + "."
	}
	if left < limit {
		text += " It has all " + strconv.Itoa(limit) + " again in " + duration(wait(caller, limit)) + "."
	}
	return text
}

// duration rounds the minutes up, so that a caller who waits that long is served.
func duration(blocks int64) string {
	return count(blocks, "block") + " (about " + count((blocks*blockMillis+59_999)/60_000, "minute") + ")"
}

func count(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.FormatInt(n, 10) + " " + noun
}
