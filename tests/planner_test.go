package tests

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/bench"
	"gnosketch/internal/chain"
	"gnosketch/internal/source"
)

var plannerSection = regexp.MustCompile(`(?s)Data \| ([\d,]+).*?Code \| ([\d,]+).*?bptree\*\* \| ([\d,]+).*?import "(\S+)"\n\nvar s, _ = (\w+)\.(New\((\d+).*?\))`)

// TestPlannerAgainstANode pastes the planner's lines into realms.
func TestPlannerAgainstANode(t *testing.T) {
	t.Parallel()
	lab := newLab(t)
	near := func(charged int64, planned, what string) {
		assert.InEpsilon(t, charged, must(strconv.Atoi(strings.ReplaceAll(planned, ",", ""))), 0.05, "%s: charged %d, planned %s", what, charged, planned)
	}
	var project []source.Package
	realms := 0
	// charge returns what a realm pays to make a structure and to add that many keys.
	charge := func(imports, kind, construct, add string, keys int) int64 {
		realms++
		path := fmt.Sprintf("gno.land/r/test/r%d", realms)
		must(lab.Install(t.Context(), project, source.Inline(path, fmt.Sprintf(`package r%d
import %q
var s *%s
func Make(cur realm) { %s }
func Fill(cur realm, keys ...string) { for _, key := range keys { %s } }`, realms, imports, kind, construct, add))))
		bytes := lab.MustCall(path, "Make").Bytes
		for some := range slices.Chunk(bench.Addresses(1, keys), 1000) {
			bytes += lab.MustCall(path, "Fill", some...).Bytes
		}
		return bytes
	}

	for namespace, needs := range map[string][]string{
		source.Namespace: {"keys=1&error=25", "keys=25&error=5", "keys=3000&error=1", "keys=20000&error=0.4", "keys=100000&error=0.1", "keys=800000&error=0.01"},
		chain.TestKey().PubKey().Address().String(): {"keys=10&error=25", "keys=1000&error=2"},
	} {
		project = must(source.Project(namespace))
		code := must(lab.Install(t.Context(), nil, project...))
		for _, need := range needs {
			page := must(lab.Ask("vm/qrender", "gno.land/r/"+namespace+"/sketchdemo:planner?"+need))
			sections := plannerSection.FindAllStringSubmatch(page, -1)
			require.Len(t, sections, 3, page)
			for _, section := range sections {
				path, name, what := section[4], section[5], need+" "+section[4]
				kind, add, keys := map[string]string{"countminsketch": "Sketch", "bloom": "Filter", "decaytopk": "Table"}[name], "s.Add(key)", 1
				if name == "decaytopk" {
					add, keys = "s.Add(key, 1)", must(strconv.Atoi(section[7]))
				}
				near(charge(path, name+"."+kind, "s, _ = "+name+"."+section[6], add, keys), section[1], what)

				var codeBytes int64
				for _, p := range must(source.WithImports(project, project[slices.IndexFunc(project, func(p source.Package) bool { return p.Path == path })])) {
					codeBytes += code[p.Path].Bytes
				}
				near(codeBytes, section[2], what+" code")
			}
			if keys := must(strconv.Atoi(need[len("keys="):strings.Index(need, "&")])); keys <= 3000 {
				near(charge("gno.land/p/nt/bptree/v0", "bptree.BPTree", "s = bptree.NewBPTree32()", "s.Set(key, int64(1))", keys), sections[0][3], need+" tree")
			}
		}
	}
}
