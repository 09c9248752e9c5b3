package packages

import (
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/dev/lab"
	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
)

func TestKeysOfUnlikeLengthsRarelyMoveADeposit(t *testing.T) {
	t.Parallel()
	const realm = "gno.land/r/test/tags"
	node := harness.NewLab(t)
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
	node := harness.NewLab(t)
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

func TestExactStructuresFreeWhatTheyRemove(t *testing.T) {
	t.Parallel()
	node := harness.NewLab(t)
	for name, kind := range map[string]struct {
		remove          string
		record, withAll int64 // bytes a key
	}{"keyset": {"Remove(key)", 20, 24}, "keycount": {"AddN(key, -1)", 28, 34}} {
		realm := "gno.land/r/test/" + name + "/members"
		node.Deploy(gnopkg.Inline(realm, `package members
import "gno.land/p/sketch/`+name+`/v0"
var members = `+name+`.New()
func Add(cur realm, from, to int) { for ; from < to; from++ { members.Add(string(rune(from))) } }
func Remove(cur realm, from, to int) { for ; from < to; from++ { key := string(rune(from)); members.`+kind.remove+` } }`))
		bytes := node.MustCall(realm, "Add", "0", "5000").Bytes
		require.Less(t, bytes, kind.withAll*5000, name)
		bytes += node.MustCall(realm, "Remove", "0", "4500").Bytes
		require.Less(t, bytes, (kind.withAll+8)*500, name)
		bytes += node.MustCall(realm, "Remove", "4500", "4990").Bytes
		require.Equal(t, -kind.record, node.MustCall(realm, "Remove", "4990", "4991").Bytes, name)
		require.InDelta(t, 10*kind.record, bytes, 100, name)
	}
}
