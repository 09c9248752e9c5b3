package tests

import (
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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

// TestGuide runs the guide's commands as they are written, on a free port.
func TestGuide(t *testing.T) {
	t.Parallel()
	// These stand for a person who types the answers.
	const person = `
gnokey() {
	case $1 in
	add | maketx) printf 'secret\nsecret\n' | command gnokey -insecure-password-stdin "$@" ;;
	*) command gnokey "$@" ;;
	esac
}
gnosketch() {
	case $1 in
	deploy) printf 'y\nsecret\n' | command gnosketch deploy -insecure-password-stdin "${@:2}" ;;
	*) command gnosketch "$@" ;;
	esac
}
`
	u, blocks := newUser(t), codeBlocks("docs/guide.md", "sh")
	demo := slices.IndexFunc(blocks, func(block string) bool { return strings.HasPrefix(block, "gnosketch demo") })
	output := u.run(person + strings.Join(blocks[:demo], ""))
	require.Regexp(t, `ok +\./views`, output)
	u.env = append(u.env, "ME="+regexp.MustCompile(`(?m)^g1\w{38}$`).FindString(output))

	output, stop := u.startDemo(strings.TrimSpace(blocks[demo]) + " -web-port 0 -rpc-port 0")
	defer stop()
	remote := regexp.MustCompile(`-remote (\S+)`).FindStringSubmatch(output)[1]
	output = u.run(person + strings.ReplaceAll(strings.Join(blocks[demo+1:], ""), "127.0.0.1:26657", remote))
	require.Contains(t, output, "(1 int64)")
}
