package realms

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/dev/lab"
	"gnosketch/internal/gnopkg"
)

var (
	mapsAdvice    = regexp.MustCompile(`spread the keys over ([\d,]+) maps`)
	nestingAdvice = regexp.MustCompile(`keep the maps in nested slices of ([\d ×]+)\.`)
)

// advisedLengths returns those of the slices that a page tells its reader to keep maps in.
func advisedLengths(t *testing.T, page string) (lengths []int) {
	count := mapsAdvice.FindStringSubmatch(page)
	require.NotNil(t, count, page)
	nesting := nestingAdvice.FindStringSubmatch(page)
	if nesting == nil {
		nesting = count
	}
	for length := range strings.SplitSeq(nesting[1], " × ") {
		lengths = append(lengths, int(number(length)))
	}
	require.EqualValues(t, number(count[1]), product(lengths))
	return lengths
}

func product(numbers []int) int {
	result := 1
	for _, n := range numbers {
		result *= n
	}
	return result
}

// nestedMaps follows the planner's advice. Add counts keys. Surround makes all that a
// call on key loads as large as in a full realm: each slice on its way, and its map.
func nestedMaps(name string, lengths []int) gnopkg.Package {
	empty := func(level int) string {
		if level == len(lengths) {
			return "map[string]int64{}"
		}
		return fmt.Sprintf("make(%smap[string]int64, %d)", strings.Repeat("[]", len(lengths)-level), lengths[level])
	}
	var descend, surround string
	for level, length := range lengths {
		slot := fmt.Sprintf("level%d[sum[%[1]d]%%%d]", level, length)
		step := fmt.Sprintf("level%d := %s\n", level+1, slot)
		descend += fmt.Sprintf("if %s == nil { %[1]s = %s }\n", slot, empty(level+1)) + step
		surround += fmt.Sprintf("for i := range level%d { level%[1]d[i] = %s }\n", level, empty(level+1)) + step
	}
	return gnopkg.Inline("gno.land/r/test/"+name, fmt.Sprintf(`package %s
import "crypto/sha256"
var level0 = %s
func Add(cur realm, keys ...string) {
	for _, key := range keys {
		sum := sha256.Sum256([]byte(key))
		%s level%d[key]++
	}
}
func Surround(cur realm, key string, neighbours ...string) {
	sum := sha256.Sum256([]byte(key))
	%s for _, other := range neighbours { level%[4]d[other]++ }
}`, name, empty(0), descend, len(lengths), surround))
}

func TestPlannersMaps(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	pageFor := func(keys int) string {
		return must(s.Ask("vm/qrender", fmt.Sprint("gno.land", demoURL, ":planner/acted?keys=", keys)))
	}

	// No node here holds a billion keys, but a call loads only one slice of each level and one map.
	t.Run("a call stays cheap", func(t *testing.T) {
		for _, keys := range []int{10_000, 20_000, 300_000, 1_300_000, 50_000_000, 83_000_000, 1_000_000_000} {
			lengths := advisedLengths(t, pageFor(keys))
			average := float64(keys / product(lengths))
			require.Less(t, average, 1000.0, "%d keys in %v maps", keys, lengths)
			fullest := int(average + 6*math.Sqrt(average))

			realm := nestedMaps(fmt.Sprint("path", keys), lengths)
			s.Deploy(realm)
			addresses := lab.Addresses(1, 1+fullest)
			s.MustCall(realm.Path, "Surround", addresses...)
			gas := s.MustCall(realm.Path, "Add", addresses[0]).Gas
			t.Logf("%d keys in %v maps, of which the fullest has %d: %d gas", keys, lengths, fullest, gas)
			assert.Less(t, gas, int64(6_500_000), "%d keys in %v maps", keys, lengths)
		}
	})

	t.Run("nested maps take the deposit that it says", func(t *testing.T) {
		const keys = 21_000
		page := pageFor(keys)
		lengths := advisedLengths(t, page)
		require.Len(t, lengths, 2)
		realm := nestedMaps("full", lengths)
		charged := s.Deploy(realm)[realm.Path].Bytes
		for some := range slices.Chunk(lab.Addresses(1, keys), 7000) {
			charged += s.MustCall(realm.Path, "Add", some...).Bytes
		}
		assert.InEpsilon(t, float64(charged)/10_000, number(alternative.FindStringSubmatch(page)[1]), 0.005) // the empty maps are 1.6%
	})
}
