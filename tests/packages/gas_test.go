package packages

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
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

func TestTheGasWantedInEachReadmeIsSafe(t *testing.T) {
	t.Parallel()
	safe := bench.Bench{Lab: harness.NewLab(t)}.SafeGas()
	require.Len(t, safe, 3)
	for name, gas := range safe {
		advice := regexp.MustCompile(`-gas-wanted (\d+)`).FindSubmatch(must(os.ReadFile("../../p/" + name + "/README.md")))
		if assert.NotEmpty(t, advice, "%s's README must give -gas-wanted %d", name, gas) {
			assert.GreaterOrEqual(t, must(strconv.ParseInt(string(advice[1]), 10, 64)), gas, name)
		}
	}
}
