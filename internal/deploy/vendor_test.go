package deploy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/internal/gnopkg"
)

func vendor(t *testing.T, dir, namespace, version string, names ...string) error {
	release, err := NewRelease(namespace, version)
	require.NoError(t, err)
	packages, err := release.Select(names...)
	require.NoError(t, err)
	_, err = Vendor(dir, packages)
	return err
}

func writePackage(t *testing.T, dir, pkgPath string, imports ...string) {
	code := "package app\n"
	for _, imported := range imports {
		code += `import _ "` + imported + "\"\n"
	}
	require.NoError(t, gnopkg.Inline(pkgPath, code).Write(dir))
}

func edit(t *testing.T, file string, change func(string) string) string {
	old, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, []byte(change(string(old))), 0o644))
	return change(string(old))
}

func requireContent(t *testing.T, file, want string) {
	got, err := os.ReadFile(file)
	require.NoError(t, err)
	require.Equal(t, want, string(got))
}

func TestRelease(t *testing.T) {
	release, err := NewRelease("nym-alice123", "v3")
	require.NoError(t, err)
	packages, err := release.Select("decaytopk")
	require.NoError(t, err)
	require.Equal(t, "gno.land/p/nym-alice123/internal/wire/v3", packages[0].Path)
	require.Equal(t, "gno.land/p/nym-alice123/decaytopk/v3", packages[len(packages)-1].Path)

	// The demo's helper comes with the demo, and with nothing else.
	const helper = "gno.land/p/nym-alice123/sketchdemo/deposit/v3"
	for name, want := range map[string]bool{"sketchdemo": true, "throttle": false, "keyset": false, "hyperloglog": false, "examples/trending": false} {
		packages, err := release.Select(name)
		require.NoError(t, err)
		_, found := gnopkg.Find(packages, helper)
		require.Equal(t, want, found, name)
	}
	for _, name := range []string{"internal/wire", "sketchdemo/deposit"} {
		_, err = release.Select(name)
		require.ErrorContains(t, err, "choose from addrkey, bloom, bloom/monoid")
	}

	for arguments, want := range map[[2]string]string{
		{"../up", "v0"}: "not a namespace",
		{"g1jg8mtutu9khhfwc4nxmuhcpftf0pajdhfvsqf6", "v0"}: "mistyped address",
		{"alice", "1"}:     "not a version",
		{"alice", "v01"}:   "not a version",
		{"alice", "v1/.."}: "not a version",
	} {
		_, err = NewRelease(arguments[0], arguments[1])
		require.ErrorContains(t, err, want)
	}
}

func TestVendorReplacesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	copies := filepath.Join(dir, "third_party", "gnosketch")
	require.NoError(t, vendor(t, dir, "alice", "v0", "bloom"))
	require.FileExists(t, filepath.Join(dir, "gnowork.toml"))

	// Comments, line ends and a README are no clash, and a missing file comes back.
	key, readme := filepath.Join(copies, "bloom", "key.gno"), filepath.Join(copies, "bloom", "README.md")
	commented := edit(t, key, func(code string) string { return strings.ReplaceAll("// Mine.\n"+code, "\n", "\r\n") })
	edit(t, readme, func(string) string { return "mine" })
	require.NoError(t, os.Remove(filepath.Join(copies, "bloom", "encode.gno")))
	require.NoError(t, vendor(t, dir, "alice", "v0", "bloom", "decaytopk"))
	requireContent(t, key, commented)
	requireContent(t, readme, "mine")
	require.FileExists(t, filepath.Join(copies, "bloom", "encode.gno"))

	require.ErrorContains(t, vendor(t, dir, "bob", "v0", "bloom"), "of another namespace")

	extra := filepath.Join(copies, "decaytopk", "mine.gno")
	require.NoError(t, os.WriteFile(extra, []byte("package decaytopk\nvar mine int"), 0o644))
	require.ErrorContains(t, vendor(t, dir, "alice", "v0", "decaytopk"), "-version v1")

	edited := edit(t, key, func(code string) string { return code + "var mine int" })
	require.ErrorContains(t, vendor(t, dir, "alice", "v0", "countminsketch", "bloom"), filepath.Join("gnosketch", "bloom")+" holds different code")
	require.NoDirExists(t, filepath.Join(copies, "countminsketch"))
	require.NoError(t, vendor(t, dir, "alice", "v1", "bloom"))
	require.FileExists(t, filepath.Join(dir, "third_party", "gnosketch-v1", "internal", "wire", "gnomod.toml"))
	requireContent(t, key, edited)
}

func TestVendorInsideAWorkspace(t *testing.T) {
	root, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	require.NoError(t, vendor(t, root, "alice", "v0", "decaytopk"))
	writePackage(t, filepath.Join(root, "deps", "avl"), "gno.land/p/nt/avl/v0")
	writePackage(t, filepath.Join(root, "app"), "gno.land/r/alice/app", "gno.land/p/nt/avl/v0", "gno.land/p/nt/mux/v0", "gno.land/p/unknown/lib")
	require.NoError(t, os.Symlink(filepath.Join(root, "app"), link))
	require.NoError(t, vendor(t, link, "alice", "v0", "bloom"))

	require.NoFileExists(t, filepath.Join(link, "gnowork.toml"))
	packages, err := gnopkg.Read(os.DirFS(root))
	require.NoError(t, err)
	count := map[string]int{}
	for _, p := range packages {
		count[p.Path]++
	}
	for _, pkgPath := range []string{"alice/bloom/v0", "alice/internal/wire/v0", "nt/avl/v0", "nt/mux/v0"} {
		require.Equal(t, 1, count["gno.land/p/"+pkgPath], pkgPath)
	}
}

func TestWorkspaceNamespace(t *testing.T) {
	dir := t.TempDir()
	_, err := WorkspaceNamespace(filepath.Join(dir, "gone"))
	require.ErrorIs(t, err, os.ErrNotExist)

	// None of these is the user's own: our copies, gno's, and a nested workspace such as a clone.
	require.NoError(t, vendor(t, dir, "alice", "v0", "bloom"))
	require.NoError(t, vendor(t, dir, "alice", "v1", "bloom"))
	writePackage(t, filepath.Join(dir, "deps", "bptree"), "gno.land/p/nt/bptree/v0")
	writePackage(t, filepath.Join(dir, "clone"), "gno.land/p/sketch/tests")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "clone", "gnowork.toml"), nil, 0o644))
	_, err = WorkspaceNamespace(dir)
	require.ErrorContains(t, err, "give -namespace")

	// Nor is a stranger's package that is there to be imported.
	writePackage(t, filepath.Join(dir, "deps", "lib"), "gno.land/p/carol/lib")
	writePackage(t, filepath.Join(dir, "app"), "gno.land/r/bob/app", "gno.land/p/carol/lib")
	namespace, err := WorkspaceNamespace(dir)
	require.NoError(t, err)
	require.Equal(t, "bob", namespace)

	writePackage(t, filepath.Join(dir, "other"), "gno.land/r/dave/app")
	_, err = WorkspaceNamespace(dir)
	require.ErrorContains(t, err, `["bob" "dave"]`)
}
