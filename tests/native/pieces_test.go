package native

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"gnosketch/go/bloom"
)

func filterOf(capacity int, lists ...[]string) *bloom.Filter {
	f := bloom.MustNew(capacity, 0.01)
	for _, keys := range lists {
		for _, key := range keys {
			f.Add(key)
		}
	}
	return f
}

func TestPiecesReplaceAFilterInUse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		capacity, n := rapid.IntRange(1, 40_000).Draw(t, "capacity"), rapid.IntRange(1, 20).Draw(t, "pieces")
		some := func(prefix string) []string { return numbered(prefix, rapid.IntRange(0, 120).Draw(t, prefix)) }
		kept := some("kept")
		live, next, united := filterOf(capacity, some("before a Reset")), filterOf(capacity, kept, some("added")), filterOf(capacity)
		live.Reset()
		require.NoError(t, live.Merge(filterOf(capacity, kept, some("dropped"))))

		order := rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 3).Draw(t, "sent twice")
		for i := range n {
			order = append(order, i)
		}
		for _, i := range rapid.Permutation(order).Draw(t, "order") {
			piece := must(next.EncodePiece(i, n))
			require.NoError(t, live.LoadPiece(i, n, piece))
			require.NoError(t, united.MergeEncoded(piece))
			clear(piece)
			for _, key := range kept {
				require.True(t, live.Contains(key))
			}
		}
		for _, f := range []*bloom.Filter{live, united} {
			require.Equal(t, next.Encode(), f.Encode())
			require.Equal(t, next.FalsePositiveRate(), f.FalsePositiveRate(), "the count of set bits has drifted")
		}
	})
}

func TestPieceRefusals(t *testing.T) {
	f, other := filterOf(10_000, numbered("ours", 50)), filterOf(10_000, numbered("theirs", 500))
	before, whole := f.Encode(), other.Encode()
	for _, piece := range [][2]int{{-1, 2}, {2, 2}, {0, 0}, {-2, -1}} {
		require.ErrorIs(t, errOf(f.EncodePiece(piece[0], piece[1])), bloom.ErrBadPiece)
		require.ErrorIs(t, f.LoadPiece(piece[0], piece[1], whole), bloom.ErrBadPiece)
	}
	require.ErrorIs(t, f.LoadPiece(0, 2, whole), bloom.ErrBadPiece)
	for _, neighbour := range []int{0, 2} { // of four pages
		require.ErrorIs(t, f.LoadPiece(1, 4, must(other.EncodePiece(neighbour, 4))), bloom.ErrBadPiece)
	}
	require.ErrorIs(t, f.LoadPiece(0, 1, whole[:len(whole)-1]), bloom.ErrCorrupt)
	require.ErrorIs(t, f.LoadPiece(0, 1, nil), bloom.ErrCorrupt)
	require.ErrorIs(t, f.LoadPiece(0, 1, filterOf(9000).Encode()), bloom.ErrShape)
	require.ErrorIs(t, new(bloom.Filter).LoadPiece(0, 1, whole), bloom.ErrShape)
	require.Equal(t, before, f.Encode())

	require.Equal(t, must(f.EncodePiece(3, 4)), must(f.EncodePiece(math.MaxInt-1, math.MaxInt)), "the last of four pages")
}
