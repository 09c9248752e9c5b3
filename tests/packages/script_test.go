package packages

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
	"gnosketch/tests/script"
)

// deployScript deploys the Go of package script as a realm. The function that it
// returns calls the realm, and requires the same transcript as want.
func deployScript(t *testing.T) func(want, function string, args ...string) {
	node := harness.NewLab(t)
	realm := gnopkg.Inline("gno.land/r/test/script", `package script

var script *Script

func Start(cur realm, seed uint64) string { script = New(seed); return "" }
func Run(cur realm, calls int) string     { return script.Run(calls) }
func Size(cur realm, pairs ...string) string { return Shapes(pairs...) }
`)
	imports := regexp.MustCompile(`"gnosketch/go/(.*)"`)
	for _, file := range must(filepath.Glob("../script/*.go")) {
		name := strings.TrimSuffix(filepath.Base(file), ".go") + ".gno"
		realm.Files[name] = imports.ReplaceAllString(string(must(os.ReadFile(file))), `"gno.land/p/sketch/$1/v0"`)
	}
	node.Deploy(realm)

	return func(want, function string, args ...string) {
		t.Helper()
		result := node.MustCall(realm.Path, function, args...).Result
		got := must(strconv.Unquote(must(strconv.QuotedPrefix(strings.TrimPrefix(result, "(")))))
		require.Equal(t, want, got, "Go is expected, and the VM actual")
	}
}

// The structures are stored and loaded again between the transactions.
func TestScriptRunsAlikeInGoAndTheVM(t *testing.T) {
	t.Parallel()
	const seed, transactions, calls = 1, 20, 20
	requireSame, inGo, transcript := deployScript(t), script.New(seed), ""
	requireSame("", "Start", strconv.Itoa(seed))
	for range transactions {
		lines := inGo.Run(calls)
		requireSame(lines, "Run", strconv.Itoa(calls))
		transcript += lines
	}

	// The seed must reach every call, and the states in which the code differs most.
	for _, call := range regexp.MustCompile(`s\.note\("([\w.]+)"`).FindAllSubmatch(must(os.ReadFile("../script/calls.go")), -1) {
		require.True(t, strings.Contains(transcript, string(call[1])), "no call of %s", call[1])
	}
	for state, line := range map[string]string{
		"an eviction":       `table.AddN "k\d+" "k\d+" ok`,
		"a huge count":      `sketch.Estimate \d{12}`,
		"a key seen before": `filter.Add .* false`,
		"a refused quota":   `windows.Allow "k\d+" false`,
		"a refused call":    `limiter.AllowN .* false`,
		"a crowded limiter": `"overflowed" true`,
		"a refused debit":   `tallies.AddN .* "keycount: a count`,
		"corrupt bytes":     `Damaged ".*Encode`,
	} {
		require.True(t, regexp.MustCompile(line).MatchString(transcript), "the script never meets %s", state)
	}
}

// Sizing uses floats, which the VM computes in software. A filter that is built
// in Go merges on chain only if both arrive at the same shape.
func TestSizingIsAlikeInGoAndTheVM(t *testing.T) {
	t.Parallel()
	var pairs []string
	ask := func(capacity int, rate float64) {
		pairs = append(pairs, strconv.Itoa(capacity), strconv.FormatFloat(rate, 'g', -1, 64))
	}
	for _, capacity := range []int{1, 10, 100, 1000, 5000, 10_000, 50_000, 100_000, 1_000_000, 1_700_000} {
		for _, rate := range []float64{0.5, 0.1, 0.05, 0.01, 0.005, 0.001, 1e-4, 1e-6, 1e-9, 1e-12} {
			ask(capacity, rate)
		}
	}
	for k := 1.0; k < 40; k++ { // where the hashes, and the rows, are a hair from one more
		ask(int(300*k), math.Exp2(-k-0.5))
		ask(int(7*k), math.Exp(-math.Ceil(k/2)))
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 400 {
		ask(int(math.Pow(2e6, random.Float64())), math.Pow(1e-12, random.Float64()*random.Float64()))
	}

	requireSame := deployScript(t)
	for batch := range slices.Chunk(pairs, 2*40) {
		requireSame(script.Shapes(batch...), "Size", batch...)
	}
}
