// Package sketchdemo feeds one stream of keys to a count-min sketch, a Bloom
// filter, a decayed top-k table and a HyperLogLog, and shows how they work.
// Anyone may add keys: its storage is bounded whatever they add.
package sketchdemo

import (
	"chain"
	"chain/runtime"
	"strconv"

	"gno.land/p/sketch/bloom/v0"
	"gno.land/p/sketch/countminsketch/v0"
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/hyperloglog/v0"
)

const (
	MaxKeyLen = decaytopk.MaxKeyLen
	MaxBatch  = 100

	filterCapacity = 20_000
	tableCapacity  = 256
	halfLife       = 1000 // blocks: about an hour

	recentKeys = 32
	slotSize   = 1 + MaxKeyLen
)

var (
	counts   = countminsketch.NewDefault()
	seen     = bloom.MustNew(filterCapacity, 0.01)
	trending = decaytopk.MustNew(tableCapacity, halfLife)
	distinct = hyperloglog.NewDefault()

	// recent is a ring of the latest keys, each in a slot after its length. Slots
	// of one size never move a deposit.
	recent = make([]byte, recentKeys*slotSize)
)

// Add counts one arrival of key, which is 1 to MaxKeyLen bytes. It emits an
// event of type Add with the attribute key.
func Add(cur realm, key string) { record(key) }

// AddMany is Add for each of 1 to MaxBatch keys. One bad key reverts them all.
func AddMany(cur realm, keys ...string) {
	if len(keys) < 1 || len(keys) > MaxBatch {
		panic("a batch must have 1 to " + strconv.Itoa(MaxBatch) + " keys")
	}
	for _, key := range keys {
		record(key)
	}
}

// Estimate returns at least the number of times that key was added.
func Estimate(key string) int64 { return counts.Estimate(key) }

// Contains reports whether key may have been added. False is certain.
func Contains(key string) bool { return seen.Contains(key) }

func record(key string) {
	if _, err := trending.Add(key, runtime.ChainHeight()); err != nil {
		panic("a key must be 1 to " + strconv.Itoa(MaxKeyLen) + " bytes")
	}
	copy(recent[counts.Total()%recentKeys*slotSize:], string([]byte{byte(len(key))})+key)
	counts.Add(key)
	seen.Add(key)
	distinct.Add(key)
	chain.Emit("Add", "key", key)
}
