// Package throttle limits how often each caller may act, in storage that does
// not grow with the callers.
//
// It slows ordinary overuse. Someone who mints addresses gets a fresh allowance
// with each, and can pick ones that use up a victim's.
package throttle

import (
	"chain/runtime"
	"strconv"

	"gno.land/p/sketch/countminsketch/window/v0"
)

const (
	limit  = 20
	period = 1000 // blocks: about an hour
)

var (
	calls  *window.Sketch
	served int
)

func init() {
	var err error
	if calls, err = window.New(512, 4, period); err != nil { // for a few hundred callers an hour
		panic(err)
	}
}

// Call stands for whatever your realm does. It reverts once the caller has made
// limit calls in this period and the last.
func Call(cur realm) {
	if !calls.Allow(cur.Previous().Address().String(), limit, runtime.ChainHeight()) {
		panic("too many calls: the limit is " + strconv.Itoa(limit) + " in this period of " +
			strconv.Itoa(period) + " blocks and the last")
	}
	served++
}

// Remaining returns how many calls caller could make now.
func Remaining(caller address) int64 {
	if used := calls.Estimate(caller.String(), runtime.ChainHeight()); used < limit {
		return limit - used
	}
	return 0
}

// Render describes the limit.
func Render(string) string {
	return "# Throttle\n\nNo caller gets more than " + strconv.Itoa(limit) + " calls in any " + strconv.Itoa(period) +
		" blocks. Calls served: " + strconv.Itoa(served) + ". [Call](/r/sketch/examples/throttle$help&func=Call)\n"
}
