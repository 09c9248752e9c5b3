package packages

import (
	"testing"

	"github.com/stretchr/testify/require"

	topk "gnosketch/go/decaytopk"
	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
)

// A table replaces all its pages in SetConfig and in Merge. The chain must free the old ones.
func TestANewShapeLeaksNoStorage(t *testing.T) {
	t.Parallel()
	realm, node := gnopkg.Inline("gno.land/r/test/retuned", `package retuned

import "gno.land/p/sketch/decaytopk/v0"

var table = decaytopk.MustNew(8, 100)

func Fill(cur realm) {
	for i := 0; i < 8; i++ {
		table.AddN(string(rune('a'+i)), int64(1+i), 90_000)
	}
}

func Retune(cur realm, capacity int, halfLife int64) {
	if err := table.SetConfig(decaytopk.Config{Capacity: capacity, HalfLife: halfLife}, 90_123); err != nil {
		panic(err)
	}
	if err := table.Merge(decaytopk.MustNew(capacity, halfLife)); err != nil {
		panic(err)
	}
}`), harness.NewLab(t)
	node.Deploy(realm)
	node.MustCall(realm.Path, "Fill")
	node.MustCall(realm.Path, "Retune", "8", "100")
	grown := node.MustCall(realm.Path, "Retune", "1024", "777").Bytes // directories of pages, and pages of floors
	require.Greater(t, grown, int64(30_000))
	grown += node.MustCall(realm.Path, "Retune", "300", "5").Bytes + node.MustCall(realm.Path, "Retune", "8", "100").Bytes
	require.InDelta(t, 0, grown, 50, "objects' numbers get longer, but the least object takes 300 bytes")

	want := topk.MustNew(8, 100)
	for i := range 8 {
		must(want.AddN(string(rune('a'+i)), int64(1+i), 90_000))
	}
	for _, config := range []topk.Config{{Capacity: 1024, HalfLife: 777}, {Capacity: 300, HalfLife: 5}, {Capacity: 8, HalfLife: 100}} {
		require.NoError(t, want.SetConfig(config, 90_123))
	}
	requireEncoding(t, node.Node, realm.Path, "table", want.Encode())
}
