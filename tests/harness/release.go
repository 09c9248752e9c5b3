package harness

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"gnosketch/internal/gnopkg"
)

// FilesOfRelease returns the packages, examples and docs of a release. They came from
//
//	git archive -o tests/testdata/release-0.1.0.tar.gz 090c582 README.md docs/guide.md p r/examples
//	git archive -o tests/testdata/release-0.2.0.tar.gz 4c4f4ea README.md docs/{guide,upgrading,blocklist}.md p r/examples ':!*test.gno'
//	git archive -o tests/testdata/release-0.3.0.tar.gz c2c621f README.md 'docs/*.md' p r/examples ':!*test.gno'
//	git archive -o tests/testdata/release-0.4.0.tar.gz fdf4062 README.md 'docs/*.md' p r/examples ':!*test.gno'
func FilesOfRelease(t *testing.T, number string) fs.FS {
	u := User{T: t, Dir: t.TempDir()}
	u.Run("tar -xzf - <'" + filepath.Join(Root, "tests/testdata/release-"+number+".tar.gz") + "'")
	return os.DirFS(u.Dir)
}

// AsReleased moves a text's imports to another namespace and version.
func AsReleased(text string) string {
	return regexp.MustCompile(`/p/sketch/([a-z/]+)/v0`).ReplaceAllString(text, "/p/released/$1/v7")
}

// PackagesOfRelease returns a release's packages, where AsReleased looks for them.
func PackagesOfRelease(t *testing.T, number string) []gnopkg.Package {
	packages := must(gnopkg.Read(must(fs.Sub(FilesOfRelease(t, number), "p"))))
	for i, p := range packages {
		packages[i].Path = AsReleased(p.Path)
		for name, body := range p.Files {
			p.Files[name] = AsReleased(body)
		}
	}
	return packages
}
