// Package dedupe takes each message once, by remembering recent ids in a filter
// that does not grow with them.
//
// A repeat within the window is always refused. A new id is refused by mistake
// at the filter's false-positive rate, and then its sender is told, and can use
// another. Each sender has an exact limit, so that one cannot fill the filter for all.
//
// Someone who pays for many accounts still can, or can choose ids that make a
// victim's look used. An id is also forgotten after one to two periods. So this
// must guard nothing of value: package keyset is exact, and can.
package dedupe

import (
	"chain"
	"chain/runtime"
	"strconv"

	"gno.land/p/sketch/bloom/window/v0"
	"gno.land/p/sketch/throttle/v0"
)

const (
	capacity = 5000   // messages in a period
	period   = 25_000 // blocks: about a day
	fpr      = 1e-6

	// With its burst, a sender gets at most twice perSender in a period: 4% of the capacity.
	perSender = 100
	senders   = 1000 // room at the start; senders who need more pay for it

	// A filter at its capacity is near fpr, on either side of it.
	overfull = 10 * fpr

	maxIDLen, maxBodyLen = 64, 1000
)

var (
	seen     = window.MustNew(capacity, fpr, period)
	sent     = throttle.MustNew(senders, perSender, period)
	accepted int
)

// Submit emits a message, or reverts with the reason why not.
func Submit(cur realm, id, body string) {
	if id == "" || len(id) > maxIDLen || len(body) > maxBodyLen {
		panic("an id must be 1 to 64 bytes, and a body at most 1000")
	}
	sender, height := cur.Previous().Address().String(), runtime.ChainHeight()

	// A realm can make any number of addresses with cur.Sub. They share its limit.
	account := sender
	if host, _, isSub := chain.SplitPkgSubPath(cur.Previous().PkgPath()); isSub {
		account = chain.PackageAddress(host).String()
	}
	if !sent.Allow(account, height) {
		panic("too many messages from this sender; blocks to wait, at about 3.5 s each: " +
			strconv.FormatInt(sent.RetryAfter(account, 1, height), 10))
	}

	// The sender is part of the key, so two senders can use the same id.
	if !seen.Add(sender+"/"+id, height) {
		if seen.FalsePositiveRate(height) > overfull {
			panic("the filter is overfull and cannot tell whether this id is new: try again in a later period")
		}
		panic("this id was used already, or looks so: if it is new, choose another")
	}
	accepted++
	chain.Emit("Message", "sender", sender, "id", id, "body", body)
}

// Render shows whether refusals can be trusted.
func Render(string) string {
	page := "# Dedupe\n\n[Submit](/r/sketch/examples/dedupe$help&func=Submit) takes a message with an id, and refuses " +
		"that id from the same sender for at least " + strconv.Itoa(period) + " blocks, about a day. A sender can submit " +
		strconv.Itoa(perSender) + " messages at once, and earns as many back in that time.\n\n"
	if accepted == 0 {
		return page + "No message has come yet. Submit the same id twice to see the second refused.\n" + footer
	}
	state := "has room"
	if seen.FalsePositiveRate(runtime.ChainHeight()) > overfull {
		state = "is **overfull**, and may refuse new ids"
	}
	return page + "Messages accepted: " + strconv.Itoa(accepted) + ". The filter " + state + ".\n" + footer
}

const footer = "\n---\n\nAn example of [bloom/window](/p/sketch/bloom/window/v0) and [throttle](/p/sketch/throttle/v0) · " +
	"[Source](/r/sketch/examples/dedupe$source&file=dedupe.gno)\n"
