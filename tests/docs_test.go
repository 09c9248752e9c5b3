package tests

import (
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom"
	cms "gnosketch/go/countminsketch"
	"gnosketch/internal/source"
)

// codeBlocks returns the fenced blocks of one language in a file under the root.
func codeBlocks(file, language string) (blocks []string) {
	fence := regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
	for _, match := range fence.FindAllStringSubmatch(string(must(os.ReadFile(filepath.Join("..", file)))), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// TestRealmsInTheDocs deploys every block of gno in the docs, and calls it twice.
func TestRealmsInTheDocs(t *testing.T) {
	t.Parallel()
	calls := map[string]struct{ call, first, second string }{
		"README.md":                         {"Visit home", "1", "2"},
		"p/countminsketch/README.md":        {"Visit home", "1", "2"},
		"p/countminsketch/window/README.md": {"MayPost", "true", "true"},
		"p/bloom/README.md":                 {"Greet alice", `"Welcome!"`, `"Welcome back!"`},
		"p/bloom/window/README.md":          {"IsNewLately alice", "true", "false"},
		"p/bloom/monoid/README.md":          {"Include alice", "true", "true"},
		"p/decaytopk/README.md":             {"Tag gno", `"gno"`, `"gno"`},
	}
	lab, realms := newLab(t), 0
	require.NoError(t, fs.WalkDir(os.DirFS(".."), ".", func(file string, entry fs.DirEntry, err error) error {
		if file == ".cache" || file == ".git" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(file, ".md") {
			return err
		}
		for _, code := range codeBlocks(file, "go") {
			require.Contains(t, calls, file, "its code needs a call here")
			realms++
			path, words := fmt.Sprintf("gno.land/r/doc%d/%s", realms, strings.Fields(code)[1]), strings.Fields(calls[file].call)
			lab.Deploy(source.Inline(path, code))
			for _, want := range []string{calls[file].first, calls[file].second} {
				assert.Contains(t, lab.MustCall(path, words[0], words[1:]...).Result, "("+want+" ", file)
			}
		}
		return nil
	}))
	require.Equal(t, len(calls), realms)
}

func TestBytesInTheEncodingDoc(t *testing.T) {
	t.Parallel()
	var examples []string
	for _, block := range codeBlocks("docs/encoding.md", "text") {
		if strings.HasPrefix(block, "6773") {
			examples = append(examples, strings.Join(strings.Fields(regexp.MustCompile(`   .*`).ReplaceAllString(block, "")), ""))
		}
	}
	sketch, filter := cms.NewDefault(), bloom.NewDefault()
	sketch.Add("alice")
	filter.Add("alice")
	require.Equal(t, []string{hex.EncodeToString(sketch.Encode()), hex.EncodeToString(filter.Encode())}, examples)
}
