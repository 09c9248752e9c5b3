package packages

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/gnolang/gno/gno.land/pkg/integration"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
)

// TestGnokey runs the scripts in testdata with gno's harness. They can also use
// `loadproject NAME...`, which is loadpkg for the project's packages and their imports.
func TestGnokey(t *testing.T) {
	t.Parallel()
	project := must(gnopkg.Project(gnopkg.Namespace))
	harness.Slow(t)
	params := testscript.Params{Dir: "testdata"}
	require.NoError(t, integration.SetupGnolandTestscript(t, &params))
	params.Cmds["loadproject"] = func(ts *testscript.TestScript, _ bool, names []string) {
		wanted := slices.DeleteFunc(slices.Clone(project), func(p gnopkg.Package) bool { return !slices.Contains(names, p.Name()) })
		for _, p := range must(gnopkg.WithImports(project, wanted...)) {
			dir := filepath.Join(ts.Getenv("WORK"), "project", p.Path)
			ts.Check(p.Write(dir))
			params.Cmds["loadpkg"](ts, false, []string{p.Path, dir})
		}
	}
	testscript.Run(t, params)
}
