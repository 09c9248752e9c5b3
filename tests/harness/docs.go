package harness

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// CodeBlocks returns the fenced blocks of one language in a file under the root.
func CodeBlocks(file, language string) (blocks []string) {
	fence := regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
	for _, match := range fence.FindAllStringSubmatch(TextOf(file), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// FilesOf returns the paths from the root that have one of these endings.
func FilesOf(endings ...string) []string { return filesUnder(Root, endings...) }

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

func TextOf(file string) string { return string(must(os.ReadFile(filepath.Join(Root, file)))) }

func CheckLinks(t *testing.T, root string) {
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
