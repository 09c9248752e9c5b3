package tests

import (
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/dev/bench"
)

func TestThreeWaysToDecayAgree(t *testing.T) {
	t.Parallel()
	run := bench.RunDecay(12_000, 500, 0)
	require.Equal(t, 11_968, run.Evictions)
	require.Equal(t, 382_976, run.LazyFades)
	require.InEpsilon(t, 3_830_000, run.EagerFades, 0.01)
	require.Zero(t, run.Disagreements)
	require.Less(t, run.Gap, 0.501)
	require.Equal(t, run, bench.RunDecay(12_000, 500, 500*1_000_000), "a million half-lives later")

	long := bench.RunDecay(210_000, 2, 0)
	require.Greater(t, long.Blocks, int64(2*1_000_000))
	require.Zero(t, long.Disagreements)
	require.Less(t, long.Gap, 0.501)
}
