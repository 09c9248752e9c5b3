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
	"gnosketch/go/bloom"
	bloomwindow "gnosketch/go/bloom/window"
	cms "gnosketch/go/countminsketch"
	"gnosketch/internal/chain"
	"gnosketch/internal/generated/deposit"
	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
)

var (
	codeBlock    = regexp.MustCompile("(?s)```\n(.*?)\n```")
	plannedBytes = regexp.MustCompile(`(?s)data, which is about ([\d,]+) bytes.*code, which is about ([\d,]+) bytes`)
	declaration  = regexp.MustCompile(`var (\w+) = (\w+\.MustNew\((\d+).*|keyset\.New\(\))`)
	ourImport    = regexp.MustCompile(`import (?:\w+ )?"gno\.land/p/(?:sketch|g1\w+)/(.*)/v0"`)
	narrowSketch = regexp.MustCompile("(?s)Your counts fit in 32 bits.*?takes ([\\d.]+) GNOT.*?```\n(.*?)\n```")
)

// pasted returns a realm with the code blocks of the planner's pages, and more.
func pasted(name string, pages []string, more string) gnopkg.Package {
	var imports, declarations []string
	for _, block := range codeBlock.FindAllStringSubmatch(narrowSketch.ReplaceAllString(strings.Join(pages, ""), ""), -1) {
		if strings.HasPrefix(block[1], "import") {
			imports = append(imports, strings.Split(block[1], "\n")...)
		} else {
			declarations = append(declarations, block[1])
		}
	}
	lines := slices.Concat([]string{"package " + name}, slices.Compact(slices.Sorted(slices.Values(imports))), declarations, []string{more})
	return gnopkg.Inline("gno.land/r/test/"+name, strings.Join(lines, "\n"))
}

// assertPredicted holds a figure to what package deposit promises.
func assertPredicted(t *testing.T, charged int64, predicted float64, what string) {
	assert.InDelta(t, charged, predicted, math.Max(1000, 0.05*float64(charged)), "%s; if its package has changed, run make bench", what)
}

func TestPlannerAgainstANode(t *testing.T) {
	t.Parallel()
	node, realms := harness.NewLab(t), 0
	var project []gnopkg.Package
	// charge returns what a realm pays to make a structure, and to add that many keys to it.
	charge := func(imports, construct, add string, keys int) int64 {
		realms++
		name := fmt.Sprint("realm", realms)
		realm := gnopkg.Inline("gno.land/r/test/"+name, fmt.Sprintf(`package %s
%s
var kept any
func Make(cur realm, keys ...string) { s := %s; kept = s; for _, key := range keys { %s } }`, name, imports, construct, add))
		must(node.Install(t.Context(), project, realm))
		return node.MustCall(realm.Path, "Make", lab.Addresses(1, keys)...).Bytes
	}

	// Users deploy under their address, wherever the demo that they asked lies.
	address := chain.TestKey().PubKey().Address().String()
	deployed := must(gnopkg.Project(address))
	code := must(node.Install(t.Context(), nil, deployed...))

	for namespace, needs := range map[string][]string{
		gnopkg.Namespace: {
			"?keys=1&arrivals=1", "?keys=90", "?over=7", "/lately?over=900", "/lately", "/lately?keys=50m&arrivals=50m",
			"/seen?keys=3", "/seen?keys=3000", "/seen?keys=20k&error=0.01",
			"/seen?keys=1.7m&error=2", "/seen-lately?keys=700", "/seen-lately?keys=90k&error=25", "/trending?top=1&over=5000", "/trending?top=50&over=90",
			"/trending?over=2", "/distinct?error=50", "/distinct?error=0.5", "/rate?keys=1", "/rate?keys=300", "/rate?keys=100k",
			"/acted?keys=1", "/acted?keys=4500",
		},
		address: {"", "/seen-lately", "/trending", "/distinct"},
	} {
		project = must(gnopkg.Project(namespace))
		must(node.Install(t.Context(), nil, project...))
		for _, need := range needs {
			page := must(node.Ask("vm/qrender", "gno.land/r/"+namespace+"/sketchdemo:planner"+need))
			assert.Contains(t, page, "`"+namespace+"` is this demo's namespace")
			imported, declared, planned := ourImport.FindStringSubmatch(page), declaration.FindStringSubmatch(page), plannedBytes.FindStringSubmatch(page)
			require.NotEmpty(t, imported, page)

			add, keys := "_ = key", 1
			switch declared[1] { // those that grow
			case "trending":
				add, keys = "s.Add(key, 1)", int(number(declared[3]))
			case "acted":
				add, keys = "s.Add(key)", int(number(strings.TrimPrefix(need, "/acted?keys=")))
			}
			assertPredicted(t, charge(imported[0], declared[2], add, keys), number(planned[1]), need)

			var codeBytes int64
			library := slices.IndexFunc(deployed, func(p gnopkg.Package) bool { return p.Name() == imported[1] })
			for _, p := range must(gnopkg.WithImports(deployed, deployed[library])) {
				codeBytes += code[p.Path].Bytes
			}
			assertPredicted(t, codeBytes, number(planned[2]), need+" code")
		}
	}

	project = must(gnopkg.Project(gnopkg.Namespace))
	for _, keys := range []int{1, 20, 2000} {
		charged := charge(`import "gno.land/p/nt/bptree/v0"`, "bptree.NewBPTree32()", "s.Set(key, int64(1))", keys)
		assertPredicted(t, charged, float64(deposit.Tree(keys, 40)), fmt.Sprint("a tree of ", keys))
	}

	narrow := narrowSketch.FindStringSubmatch(must(node.Ask("vm/qrender", "gno.land"+demoURL+":planner")))
	realm := gnopkg.Inline("gno.land/r/test/narrow", `package narrow
import "gno.land/p/sketch/countminsketch/v0"
`+strings.Replace(narrow[2], "func init()", "func Make(cur realm)", 1))
	node.Deploy(realm)
	assertPredicted(t, node.MustCall(realm.Path, "Make").Bytes, number(narrow[1])*deposit.BytesPerGNOT, "32-bit counters")
}

func TestPlannersAdvice(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	markdown := func(needs ...string) (pages []string) {
		for _, need := range needs {
			pages = append(pages, must(s.Ask("vm/qrender", "gno.land"+demoURL+":planner"+need)))
		}
		return pages
	}

	t.Run("all of its code compiles together, and works", func(t *testing.T) {
		few := pasted("few", markdown("?keys=5", "/lately", "/seen?keys=5", "/seen-lately", "/trending", "/distinct?keys=5", "/acted?keys=5", "/rate"), `
func Use(cur realm) bool {
	counts.Add("a"); recentCounts.Add("a", 1); seen.Add("a"); recentlySeen.Add("a", 1); trending.Add("a", 1); distinct.Add("a")
	exactSeen.Set("a", true); exactDistinct.Set("a", true); countExactly("a")
	return countExactly("a") == 2 && exactSeen.Has("a") && exactDistinct.Size() == 1 && limiter.Remaining("a", 1) == 20 && acted.Len() == 2
}`)
		assert.Equal(t, []string{"Visit", "Act", "Call"}, assertRefusesMinted(t, s.Lab, few))
		s.MustCall(few.Path, "Act")
		_, err := s.Call(t.Context(), few.Path, "Act")
		assert.ErrorContains(t, err, "you have done this already")
		assert.Contains(t, s.MustCall(few.Path, "Use").Result, "true")

		many := pasted("many", markdown("/seen?keys=2m", "/seen-lately?keys=2m"), `
func Use(cur realm) bool { seenFor("a").Add("a"); return len(seen) == 2 && seenFor("a").Contains("a") && !seenFor("b").Contains("b") }`)
		s.Deploy(many)
		for range 3 {
			s.MustCall(many.Path, "GrowSeen")
		}
		assert.Contains(t, s.MustCall(many.Path, "Use").Result, "true")
	})

	t.Run("the largest filter that it advises can be made", func(t *testing.T) {
		call := regexp.MustCompile(`MustNew\((\d+), ([\d.e-]+)`)
		for _, percentage := range []string{"0.001", "0.07", "1", "17.7", "25"} {
			for i, page := range markdown("/seen?keys=1b&error="+percentage, "/seen-lately?keys=1b&error="+percentage) {
				args := call.FindStringSubmatch(page)
				_, err := bloom.New(int(number(args[1])), number(args[2]))
				if i == 1 {
					_, err = bloomwindow.New(int(number(args[1])), number(args[2]), 1)
				}
				assert.NoError(t, err, args[0])
			}
		}
	})

	t.Run("its sketch keeps the promise in counts", func(t *testing.T) {
		const keys, each = 5000, 20
		for over, allowed := range map[string]int64{"100": 100, "1": 0} { // the second is planned to be exact
			sketch := cms.MustNew(int(number(declaration.FindStringSubmatch(markdown("?keys=5000&arrivals=100k&over=" + over)[0])[3])), 5)
			all, misses := numbered("key", keys), 0
			for _, key := range all {
				require.NoError(t, sketch.AddN(key, each))
			}
			for _, key := range all {
				if sketch.Estimate(key)-each > allowed {
					misses++
				}
			}
			assert.LessOrEqual(t, misses, keys/100, over)
		}
	})

	t.Run("the number of keys outlasts a tour of the jobs", func(t *testing.T) {
		page := s.content(t, demoURL+":planner/seen?keys=250+000")
		for _, job := range []string{"How often?", "What is trending?", "Rate limit", "Has it acted?", "How often lately?", "Seen before?"} {
			page = s.content(t, page.Find(`a:contains("`+job+`")`).AttrOr("href", ""))
			assert.Contains(t, page.Text(), "The size", job)
		}
		assert.Contains(t, page.Text(), "A filter for 250,000 keys")
	})

	t.Run("it says", func(t *testing.T) {
		for need, want := range map[string]string{
			"?keys=20":                      `55 × 5 counters.*it is exact.*An exact bptree is the better choice.*With a tree.*NewBPTree32`,
			"?keys=19k&arrivals=215k":       `over by at most 100\. So a key that never came can read as high as 100\..*countminsketch is cheaper than a tree.*gnosketch fit`,
			"?keys=50m&arrivals=50m":        `65,536 × 5.*can be over by 2,074, and you asked for 100.*-max-deposit \d{3}000000ugnot`,
			"?keys=16,270&arrivals=200k":    `The average key has 12 arrivals, so only the frequent keys' counts can be trusted\. .*smaller overcount`,
			"/lately?keys=50m&arrivals=50m": `The average key has 1 arrival, .*less accurate than you asked.*about 42 such sketches`,
			"/seen?keys=50k":                `With more keys than planned that share climbs fast, and a filter cannot be resized\..*must not decide anything of value`,
			"/seen-lately":                  `With more keys than planned`,
			"/trending?top=10&over=500":     `A table of 32 keys.*MustNew\(32, 1000\)`,
			"/trending?top=1000":            `A table of 1,024 keys`,
			"?keys=50m&arrivals=1m":         `Check the arrivals`,
			"/seen?keys=50,000.00":          `A filter for 50,000 keys`,
			"/seen?keys=1.250k":             `A filter for 1,250 keys.*For exact answers, plan a set`,
			"/acted":                        `Every answer is exact.*2\d\.\d\d GNOT for your data.*The callers pay that, key by key\..*Bloom filter takes 1\.\d\d GNOT.*keyset is cheaper than a tree.*bptree of these keys takes about 6\d\d\.`,
			"/seen?keys=50+000+000":         `30 filters, each for.*6,\d{3}\.\d\d GNOT for your data.*Each takes 2\d\d\.\d\d GNOT`,
			"/seen?error=0.015":             `At most 0\.015% of new keys look seen, which is 150 in a million.*MustNew\(10000, 0\.00015\)`,
			"/seen?error=NaN":               `not a percentage from 0\.001 to 25`,
			"/trending?arrivals=1m&over=1":  `1,024 keys.*less accurate than you asked`,
			"/distinct?keys=1m":             `4,096 registers.*within 32,500 of the truth`,
			"/rate?calls=20&blocks=1k":      `A larger crowd makes the limiter grow.*throttle\.MustNew\(1000, 20, 1000\)`,
			"/rate?keys=1m":                 `MustNew\(100000, `,
		} {
			assert.Regexp(t, want, s.text(t, ":planner"+need), need)
		}
	})

	t.Run("it does not say", func(t *testing.T) {
		for need, unwanted := range map[string]string{
			"?keys=50m&arrivals=1b":           `Use countminsketch|choice|cheaper than|smaller overcount`, // the widest sketch misses by far
			"?keys=20":                        `average key`,
			"?keys=5000&arrivals=1m&over=150": `average key`,
			"/rate":                           `gnosketch fit|refuse|anything of value`,
			"/acted?keys=1m":                  `deposit cap`, // no one transaction pays it
		} {
			assert.NotRegexp(t, unwanted, s.text(t, ":planner"+need), need)
		}
	})
}
