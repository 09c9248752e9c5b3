package packages

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
)

var lists = gnopkg.Inline("gno.land/r/test/lists", `package lists

import (
	"crypto/sha256"
	"encoding/hex"

	"gno.land/p/sketch/keycount/v0"
	"gno.land/p/sketch/keyset/v0"
)

var set, counts = keyset.New(), keycount.New()

func Load(cur realm, i, n int, ofSet, ofCounts []byte) {
	if set.LoadPiece(i, n, ofSet) != nil || counts.LoadPiece(i, n, ofCounts) != nil {
		panic("refused")
	}
}

// The encodings themselves are too long for a query's answer.
func Digest() string {
	sum := sha256.Sum256([]byte(string(set.Encode()) + string(counts.Encode())))
	return hex.EncodeToString(sum[:])
}

func Add(cur realm, keys ...string) {
	for _, key := range keys {
		set.Add(key)
		counts.Add(key)
	}
}`)

// listsOf returns a set and counts of the first count numbers whose digests start with a byte that suits.
func listsOf(count int, suits func(first byte) bool) (*keyset.Set, *keycount.Counts) {
	set, counts := keyset.New(), keycount.New()
	for i := int64(1); set.Len() < count; i++ {
		if key := strconv.FormatInt(i, 10); suits(sha256.Sum256([]byte(key))[0]) {
			set.Add(key)
			must(counts.AddN(key, i))
		}
	}
	return set, counts
}

// A piece moves and frees many stored objects in one transaction. A node that
// restarts has only what was saved, so it shows whether all of them were.
func TestPiecesSurviveARestart(t *testing.T) {
	t.Parallel()
	harness.Slow(t)
	ctx, options := t.Context(), chain.Options{Dir: t.TempDir()}
	node := must(chain.Start(ctx, options))
	defer func() { node.Stop() }()
	must(node.Install(ctx, must(gnopkg.Project(gnopkg.Namespace)), lists))
	empty := must(node.Storage(lists.Path))

	set, counts := keyset.New(), keycount.New()
	load := func(fromSet *keyset.Set, fromCounts *keycount.Counts, n int, pieces ...int) {
		for _, i := range pieces {
			ofSet, ofCounts := must(fromSet.EncodePiece(i, n)), must(fromCounts.EncodePiece(i, n))
			require.NoError(t, set.LoadPiece(i, n, ofSet))
			require.NoError(t, counts.LoadPiece(i, n, ofCounts))
			must(node.Call(ctx, lists.Path, "Load", strconv.Itoa(i), strconv.Itoa(n), base64.StdEncoding.EncodeToString(ofSet), base64.StdEncoding.EncodeToString(ofCounts)))
		}
	}
	restartAndCompare := func() {
		require.NoError(t, node.Stop())
		node = must(chain.Start(ctx, options))
		sum := sha256.Sum256(append(set.Encode(), counts.Encode()...))
		require.Contains(t, must(node.Ask("vm/qeval", lists.Path+".Digest()")), hex.EncodeToString(sum[:]))
	}
	anywhere := func(byte) bool { return true }
	noSet, noCounts := listsOf(0, anywhere)

	spreadSet, spreadCounts := listsOf(30_000, anywhere)
	load(spreadSet, spreadCounts, 4, 2, 0, 3, 1)
	load(noSet, noCounts, 3, 1) // empties over 30 leaves, and whole branches
	require.InDelta(t, 20_000, set.Len(), 500)
	restartAndCompare()

	crowdedSet, crowdedCounts := listsOf(8000, func(first byte) bool { return first == 7 })
	load(crowdedSet, crowdedCounts, 256, 7) // into what was one leaf
	restartAndCompare()

	var keys []string
	for i := range 500 {
		keys = append(keys, "new "+strconv.Itoa(i))
		set.Add(keys[i])
		must(counts.Add(keys[i]))
	}
	must(node.Call(ctx, lists.Path, "Add", keys...))
	load(noSet, noCounts, 2, 0)
	restartAndCompare()

	load(noSet, noCounts, 1, 0)
	require.InDelta(t, empty, must(node.Storage(lists.Path)), 300, "storage that nothing holds")
}
