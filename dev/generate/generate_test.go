package generate

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

func stale(t *testing.T, repository fstest.MapFS) []string {
	files, err := Files(repository)
	require.NoError(t, err)
	paths, err := Stale(repository, files)
	require.NoError(t, err)
	return paths
}

func TestTheCommittedGoIsCurrent(t *testing.T) {
	repository := os.DirFS("../..")
	files, err := Files(repository)
	require.NoError(t, err)
	require.Contains(t, files, "go/bloom/key.go")
	paths, err := Stale(repository, files)
	require.NoError(t, err)
	require.Empty(t, paths, "run make generate")
}

func TestEveryKindOfStalenessIsFound(t *testing.T) {
	repository := fstest.MapFS{
		"p/a/gnomod.toml": {Data: []byte(`module = "gno.land/p/sketch/a/v0"`)},
		"p/a/a.gno":       {Data: []byte("package a\n")},
		"go/README.md":    {Data: []byte("written by hand")},
	}
	require.Equal(t, []string{"go/a/a.go"}, stale(t, repository), "missing")

	repository["go/a/a.go"] = &fstest.MapFile{Data: []byte(mark + "p/a/a.gno. DO NOT EDIT.\n\npackage a\n")}
	require.Empty(t, stale(t, repository))

	repository["p/a/a.gno"].Data = []byte("package a\n\nconst N = 1\n")
	require.Equal(t, []string{"go/a/a.go"}, stale(t, repository), "edited")

	delete(repository, "p/a/a.gno")
	require.Equal(t, []string{"go/a/a.go"}, stale(t, repository), "its source is gone")
}
