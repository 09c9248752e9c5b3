package live

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom"
)

func TestCutsAreFewAndCarryTheWholeDifference(t *testing.T) {
	// Every page of these is dense, so they encode as a full filter does.
	largest := func(prefix string) *bloom.Filter {
		filter := bloom.MustNew(1_700_000, 0.01)
		for i := range 20_000 {
			filter.Add(prefix + strconv.Itoa(i))
		}
		return filter
	}
	empty, first, second, amended := bloom.MustNew(1_700_000, 0.01), largest("a"), largest("b"), largest("a")
	for i := range 10 {
		amended.Add("late" + strconv.Itoa(i))
	}
	for name, c := range map[string]struct {
		old, next           *bloom.Filter
		transactions, bytes int
	}{
		"a first list":   {empty, first, 4, 2_100_000},
		"another list":   {first, second, 4, 2_100_000},
		"ten more keys":  {first, amended, 1, 10 * 4200},
		"an empty list":  {first, empty, 2, 200},
		"the same again": {first, first, 0, 0},
	} {
		cut, chain, total := bestCut(c.old, c.next, size{transactionBytes, transactionGas}), c.old.Clone(), 0
		for _, pieces := range cut.transactions {
			size := 0
			for _, p := range pieces {
				require.NoError(t, chain.LoadPiece(p.index, cut.n, p.data))
				require.LessOrEqual(t, len(p.old), answerBytes, name)
				size += len(p.data)
			}
			require.Less(t, size, transactionBytes, name)
			total += size
		}
		require.True(t, chain.Equal(c.next), name)
		require.Equal(t, c.transactions, len(cut.transactions), name)
		require.LessOrEqual(t, total, c.bytes, name)
	}
}
