package deploy

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/internal/source"
)

func TestSelect(t *testing.T) {
	packages, err := Select("nym-alice123", []string{"decaytopk"}, false)
	require.NoError(t, err)
	require.Len(t, packages, 2)
	require.Equal(t, "gno.land/p/nym-alice123/internal/wire/v0", packages[0].Path)
	require.Equal(t, "gno.land/p/nym-alice123/decaytopk/v0", packages[1].Path)

	packages, err = Select("nym-alice123", nil, true)
	require.NoError(t, err)
	for _, p := range packages {
		for name, body := range p.Files {
			require.NotContains(t, name, "test.gno")
			require.NotRegexp(t, "[pr]/sketch/", body, name)
		}
	}

	_, err = Select("alice", []string{"internal/wire"}, false)
	require.ErrorContains(t, err, "choose from bloom, bloom/monoid")
	_, err = Select("../up", nil, false)
	require.ErrorContains(t, err, "not a namespace")
	_, err = Select("g1jg8mtutu9khhfwc4nxmuhcpftf0pajdhfvsqf6", nil, false)
	require.ErrorContains(t, err, "mistyped address")
}

func TestVendorKeepsEdits(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	vendor := func(namespace string, names ...string) error {
		packages, err := Select(namespace, names, false)
		require.NoError(t, err)
		return Vendor(dir, packages)
	}
	_, err := WorkspaceNamespace(dir)
	require.ErrorIs(t, err, os.ErrNotExist)

	require.NoError(t, vendor("alice", "bloom"))
	require.NoError(t, vendor("alice", "bloom", "decaytopk"))
	require.FileExists(t, filepath.Join(dir, "gnowork.toml"))
	_, err = WorkspaceNamespace(dir)
	require.ErrorContains(t, err, "give -namespace")

	// Neither the copy nor a nested workspace, such as a clone, is the user's own.
	require.NoError(t, source.Inline("gno.land/r/bob/app", "package app").Write(filepath.Join(dir, "app")))
	require.NoError(t, source.Package{Files: map[string]string{"gnowork.toml": "", "gnomod.toml": `module = "gno.land/p/sketch/tests"`}}.Write(filepath.Join(dir, "gnosketch")))
	namespace, err := WorkspaceNamespace(dir)
	require.NoError(t, err)
	require.Equal(t, "bob", namespace)
	require.ErrorContains(t, vendor("bob", "bloom"), "another version or namespace")

	edited := filepath.Join(dir, VendorFolder, "decaytopk", "key.gno")
	require.NoError(t, os.WriteFile(edited, []byte("mine"), 0o644))
	require.ErrorContains(t, vendor("alice"), edited)
	require.NoDirExists(t, filepath.Join(dir, VendorFolder, "countminsketch"))
	kept, _ := os.ReadFile(edited)
	require.Equal(t, "mine", string(kept))
}
