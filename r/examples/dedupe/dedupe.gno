// Package dedupe takes each message once, by remembering recent ids in storage
// that does not grow with them.
//
// A repeat within the window is always refused. A new id is refused by mistake
// at the filter's false-positive rate, and then its sender is told, and can use
// another. Someone who pays for many chosen ids can make that happen to a victim,
// and an id is forgotten after one to two periods, so this must guard nothing of value.
package dedupe

import (
	"chain"
	"chain/runtime"
	"strconv"

	"gno.land/p/sketch/bloom/window/v0"
)

const (
	capacity = 5000   // messages in a period
	period   = 25_000 // blocks: about a day
	fpr      = 1e-6

	// A filter at its capacity is near fpr, on either side of it.
	overfull = 10 * fpr

	maxIDLen, maxBodyLen = 64, 1000
)

var (
	seen     *window.Filter
	accepted int
)

func init() {
	var err error
	if seen, err = window.New(capacity, fpr, period); err != nil {
		panic(err)
	}
}

// Submit emits a message, or reverts with the reason why not.
func Submit(cur realm, id, body string) {
	if id == "" || len(id) > maxIDLen || len(body) > maxBodyLen {
		panic("an id must be 1 to 64 bytes, and a body at most 1000")
	}
	// The sender is part of the key, so two senders can use the same id.
	sender, height := cur.Previous().Address().String(), runtime.ChainHeight()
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
	state := "has room"
	if seen.FalsePositiveRate(runtime.ChainHeight()) > overfull {
		state = "is **overfull**, and may refuse new ids"
	}
	return "# Dedupe\n\nA sender can use a message id once in " + strconv.Itoa(period) + " blocks. Messages accepted: " +
		strconv.Itoa(accepted) + ". The filter " + state + ". [Submit](/r/sketch/examples/dedupe$help&func=Submit)\n"
}
