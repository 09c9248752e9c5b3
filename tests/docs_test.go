package tests

import (
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom"
	cms "gnosketch/go/countminsketch"
	"gnosketch/go/hyperloglog"
	"gnosketch/internal/gnopkg"
)

// codeBlocks returns the fenced blocks of one language in a file under the root.
func codeBlocks(file, language string) (blocks []string) {
	fence := regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
	for _, match := range fence.FindAllStringSubmatch(textOf(file), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// filesOf returns the paths from the root that have one of these endings.
func filesOf(endings ...string) []string { return filesUnder("..", endings...) }

func filesUnder(root string, endings ...string) (files []string) {
	must(0, fs.WalkDir(os.DirFS(root), ".", func(file string, entry fs.DirEntry, err error) error {
		if entry.IsDir() && (file == ".cache" || file == ".git" || file == "dist") {
			return fs.SkipDir
		}
		if slices.Contains(endings, filepath.Ext(file)) {
			files = append(files, file)
		}
		return err
	}))
	return files
}

func textOf(file string) string { return string(must(os.ReadFile(filepath.Join("..", file)))) }

// TestRealmsInTheDocs deploys every realm in the READMEs, and calls it twice.
func TestRealmsInTheDocs(t *testing.T) {
	t.Parallel()
	calls := map[string]struct{ call, first, second string }{
		"README.md":                         {"Visit home", "1", "2"},
		"p/countminsketch/README.md":        {"Visit home", "1", "2"},
		"p/countminsketch/window/README.md": {"Visit home", "1", "2"},
		"p/bloom/README.md":                 {"Greet alice", `"Welcome!"`, `"Welcome back!"`},
		"p/bloom/window/README.md":          {"IsNewLately alice", "true", "false"},
		"p/bloom/monoid/README.md":          {"Include alice", "true", "true"},
		"p/decaytopk/README.md":             {"Tag gno", `"gno"`, `"gno"`},
		"p/throttle/README.md":              {"Post", "19", "18"},
		"p/keyset/README.md":                {"Sign", "1", "1"},
		"p/hyperloglog/README.md":           {"Enter", "1", "1"},
	}
	node, realms := newLab(t), 0
	for _, file := range filesOf(".md") {
		for _, code := range codeBlocks(file, "go") {
			if !strings.HasPrefix(code, "package ") || !strings.Contains(code, "cur realm") || file == "docs/moving.md" {
				continue
			}
			require.Contains(t, calls, file, "its code needs a call here")
			realms++
			path, words := fmt.Sprintf("gno.land/r/doc%d/%s", realms, strings.Fields(code)[1]), strings.Fields(calls[file].call)
			node.Deploy(gnopkg.Inline(path, code))
			for _, want := range []string{calls[file].first, calls[file].second} {
				assert.Contains(t, node.MustCall(path, words[0], words[1:]...).Result, "("+want+" ", file)
			}
		}
	}
	require.Equal(t, len(calls), realms)
}

func TestTheGoLibrarysReadme(t *testing.T) {
	t.Parallel()
	dir, program := t.TempDir(), codeBlocks("go/README.md", "go")[0]
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(program), 0o644))
	setUp := strings.ReplaceAll(codeBlocks("go/README.md", "sh")[0], "PATH/TO/CLONE", `"$CLONE"`)
	cmd := exec.CommandContext(t.Context(), "bash", "-ec", "go mod init example 2>/dev/null\n"+setUp+"go run .")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CLONE="+must(filepath.Abs("..")), "GOPROXY=off")
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.Contains(t, program, "// "+string(output))
}

func TestReadmesListEverySignature(t *testing.T) {
	t.Parallel()
	signatures := func(code string) (found []string) {
		for _, match := range regexp.MustCompile(`(?m)^(func (?:\(\w \*?\w+\) )?[A-Z].*?)(?: +(?:\{|//).*)?$`).FindAllStringSubmatch(code, -1) {
			found = append(found, match[1])
		}
		return found
	}
	for _, p := range must(gnopkg.Project(gnopkg.Namespace)) {
		if !p.IsLibrary() {
			continue
		}
		var declared []string
		for name, code := range p.Files {
			if gnopkg.IsCode(name) {
				declared = append(declared, signatures(code)...)
			}
		}
		assert.ElementsMatch(t, declared, signatures(codeBlocks(p.Dir+"/README.md", "go")[1]), p.Dir)
	}
}

// A realm whose constructor fails unseen is deployed dead, and for good.
func TestNothingToCopyDropsAConstructorsError(t *testing.T) {
	t.Parallel()
	dropped := regexp.MustCompile(`, _ +:?= (\w+\.)?(New\w*|Size|Decode)\(.*`)
	for _, file := range filesOf(".md", ".gno") {
		isTest := strings.HasSuffix(file, "test.gno") && !strings.HasSuffix(file, "example_test.gno")
		if !isTest && (!strings.HasPrefix(file, "p/") || !gnopkg.IsCode(file)) {
			assert.Empty(t, dropped.FindAllString(textOf(file), -1), file)
		}
	}
}

func TestLinksInTheDocs(t *testing.T) {
	t.Parallel()
	checkLinks(t, "..")
}

func checkLinks(t *testing.T, root string) {
	textOf := func(file string) string { return string(must(os.ReadFile(filepath.Join(root, file)))) }
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	for _, file := range filesUnder(root, ".md") {
		for _, match := range link.FindAllStringSubmatch(textOf(file), -1) {
			target := file
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(file), match[1])
			}
			_, err := os.Stat(filepath.Join(root, target))
			if assert.NoError(t, err, file) && match[2] != "" {
				var anchors []string
				for _, title := range heading.FindAllStringSubmatch(textOf(target), -1) {
					anchors = append(anchors, "#"+strings.NewReplacer(" ", "-", "`", "", ",", "", ":", "", "/", "", "'", "").Replace(strings.ToLower(title[1])))
				}
				assert.Contains(t, anchors, match[2], file)
			}
		}
	}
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
	distinct := hyperloglog.MustNew(4)
	for _, key := range []string{"alice", "bob", "carol"} {
		distinct.Add(key)
	}
	require.Equal(t, []string{hex.EncodeToString(sketch.Encode()), hex.EncodeToString(filter.Encode()), hex.EncodeToString(distinct.Encode())}, examples)
}
