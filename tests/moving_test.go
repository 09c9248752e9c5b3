package tests

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/internal/gnopkg"
)

func TestARealmMovesToItsSecondVersion(t *testing.T) {
	t.Parallel()
	var versions []gnopkg.Package
	for _, code := range codeBlocks("docs/moving.md", "go") {
		versions = append(versions, gnopkg.Inline(regexp.MustCompile(`// at (\S+)`).FindStringSubmatch(code)[1], code))
	}
	node, first, second := newLab(t), versions[0], versions[1]
	node.Deploy(first)
	node.MustCall(first.Path, "Visit", "home")
	node.MustCall(first.Path, "Retire")
	_, err := node.Call(t.Context(), first.Path, "Visit", "home")
	require.ErrorContains(t, err, "this realm has moved")

	before := must(node.Storage(first.Path))
	must(node.Install(t.Context(), append(must(gnopkg.Project(gnopkg.Namespace)), first), second))
	require.Contains(t, node.MustCall(second.Path, "Visit", "home").Result, "(2 int64)")
	require.Equal(t, before, must(node.Storage(first.Path)))
}
