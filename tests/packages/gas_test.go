package packages

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/dev/bench"
	"gnosketch/tests/harness"
)

func TestGasIsAsRecorded(t *testing.T) {
	t.Parallel()
	var recorded map[string]int64
	require.NoError(t, json.Unmarshal(must(os.ReadFile("../gas.json")), &recorded))
	measured := bench.Bench{Lab: harness.NewLab(t)}.HotGas()
	require.ElementsMatch(t, slices.Collect(maps.Keys(recorded)), slices.Collect(maps.Keys(measured)))
	for call, gas := range measured {
		assert.True(t, recorded[call]*97 < gas*100 && gas*100 < recorded[call]*103, "%s costs %d, and %d is recorded; if that is meant, run make bench", call, gas, recorded[call])
	}
}
