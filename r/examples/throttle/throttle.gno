// Package throttle limits how often each caller may act. Every answer is exact.
// A crowd makes the limiter grow, and the callers who need the room pay for it.
//
// Someone who makes more accounts gets a fresh allowance with each.
package throttle

import (
	"chain"
	"chain/runtime"
	"strconv"

	"gno.land/p/sketch/addrkey/v0"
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
	caller := cur.Previous().Address().String()
	// A realm can make any number of addresses with cur.Sub. They share its allowance.
	if host, _, isSub := chain.SplitPkgSubPath(cur.Previous().PkgPath()); isSub {
		caller = chain.PackageAddress(host).String()
	}
	if !calls.Allow(caller, runtime.ChainHeight()) {
		panic("too many calls: try again in " + duration(wait(caller, 1)))
	}
	served++
}

// Remaining returns how many calls caller could make now.
func Remaining(caller address) int64 {
	return calls.Remaining(addrkey.MustParse(caller.String()), runtime.ChainHeight())
}

// wait returns the blocks until key can make n calls.
func wait(key string, n int64) int64 { return calls.RetryAfter(key, n, runtime.ChainHeight()) }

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
