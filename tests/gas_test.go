package tests

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/dev/bench"
	"gnosketch/dev/lab"
	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
	"gnosketch/internal/replay"
)

func TestGasIsAsRecorded(t *testing.T) {
	t.Parallel()
	var recorded map[string]int64
	require.NoError(t, json.Unmarshal(must(os.ReadFile("gas.json")), &recorded))
	measured := bench.Bench{Lab: newLab(t)}.HotGas()
	require.ElementsMatch(t, slices.Collect(maps.Keys(recorded)), slices.Collect(maps.Keys(measured)))
	for call, gas := range measured {
		assert.True(t, recorded[call]*97 < gas*100 && gas*100 < recorded[call]*103, "%s costs %d, and %d is recorded; if that is meant, run make bench", call, gas, recorded[call])
	}
}

func TestPagesAndEventAreCheap(t *testing.T) {
	t.Parallel()
	node := bench.Bench{Lab: newLab(t)}
	for _, page := range node.WorstPages() {
		assert.Less(t, page.Gas, int64(chain.BlockGas/10), page.Name)
	}
	with, without := node.EventGas()
	assert.True(t, without < with && (with-without)*20 < with, "%d with the event, %d without", with, without)
}

func TestDemoStorageStopsGrowing(t *testing.T) {
	t.Parallel()
	node := newLab(t)
	node.Deploy(node.Package("sketchdemo"))
	add := func(seed uint64) int64 {
		keys := lab.Addresses(seed, replay.MaxBatch)
		for i, key := range keys {
			keys[i] = strings.Repeat(key, 4)[:128]
		}
		return node.MustCall(replay.Realm, "AddMany", keys...).Bytes
	}
	require.Less(t, add(0)+add(1), int64(7000))
	for seed := range uint64(10) {
		require.Zero(t, add(2+seed))
	}
}

func TestKeysOfUnlikeLengthsRarelyMoveADeposit(t *testing.T) {
	t.Parallel()
	const realm = "gno.land/r/test/tags"
	node := newLab(t)
	node.Deploy(gnopkg.Inline(realm, `package tags
import "gno.land/p/sketch/decaytopk/v0"
var tags = decaytopk.MustNew(32, 1000)
func Add(cur realm, key string) { tags.Add(key, 0) }`))
	moves := 0
	for i, key := range lab.Addresses(1, 100) {
		if node.MustCall(realm, "Add", key[:6+i%7]).Bytes != 0 && i >= 50 {
			moves++
		}
	}
	require.Less(t, moves, 10)
}

// Top-k replaces its pages in these calls, and the chain must get the old ones back.
func TestMergeAndResetLeakNoStorage(t *testing.T) {
	t.Parallel()
	const realm = "gno.land/r/test/churn"
	node := newLab(t)
	node.Deploy(gnopkg.Inline(realm, `package churn
import "gno.land/p/sketch/decaytopk/v0"
var tags = decaytopk.MustNew(300, 1000) // large enough to keep its floors in pages
func Fill(cur realm, keys ...string) { for _, key := range keys { tags.Add(key, 0) } }
func Merge(cur realm) { tags.Merge(tags.Clone()) }
func Reset(cur realm) { tags.Reset() }`))
	empty := must(node.Storage(realm))
	for range 5 {
		node.MustCall(realm, "Fill", lab.Addresses(1, 400)...)
		node.MustCall(realm, "Merge")
		node.MustCall(realm, "Reset")
	}
	require.InDelta(t, empty, must(node.Storage(realm)), 200)
}

func TestASetFreesWhatItRemoves(t *testing.T) {
	t.Parallel()
	const realm = "gno.land/r/test/members"
	node := newLab(t)
	node.Deploy(gnopkg.Inline(realm, `package members
import "gno.land/p/sketch/keyset/v0"
var members = keyset.New()
func Add(cur realm, from, to int) { for ; from < to; from++ { members.Add(string(rune(from))) } }
func Remove(cur realm, from, to int) { for ; from < to; from++ { members.Remove(string(rune(from))) } }`))
	bytes := node.MustCall(realm, "Add", "0", "5000").Bytes
	require.Less(t, bytes, int64(24*5000))
	bytes += node.MustCall(realm, "Remove", "0", "4500").Bytes
	require.Less(t, bytes, int64(30*500))
	bytes += node.MustCall(realm, "Remove", "4500", "4990").Bytes
	require.EqualValues(t, -20, node.MustCall(realm, "Remove", "4990", "4991").Bytes)
	require.InDelta(t, 10*20, bytes, 100)
}
