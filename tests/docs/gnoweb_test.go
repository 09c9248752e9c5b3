package docs

// gnoweb shows a package's README without its links to the manual, to the examples, and to
// packages that it does not import. What is left must still be complete.

import (
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
)

// librariesOfAUser returns the packages as a user deploys them, with their READMEs on one line.
func librariesOfAUser(t *testing.T) (libraries []gnopkg.Package) {
	for _, p := range must(gnopkg.Project("someone")) {
		if p.IsLibrary() {
			p.Files["README.md"] = strings.Join(strings.Fields(p.Files["README.md"]), " ")
			libraries = append(libraries, p)
		}
	}
	require.NotEmpty(t, libraries)
	return libraries
}

func TestReadmesInGnowebSendTheReaderNowhere(t *testing.T) {
	t.Parallel()
	pointers := []*regexp.Regexp{
		regexp.MustCompile(`(?i)\bsee [^\[]`),                              // see Performance
		regexp.MustCompile(`(?i)\bthe (guide|manual|docs|changelog)\b`),    // the guide has the steps
		regexp.MustCompile(`(?i)\b(explains|explained in|described in)\b`), // Design explains why
		regexp.MustCompile(`(?i)\bthe \w+ example\b`),                      // the airdrop example
		regexp.MustCompile(`(?i)\bas (it does|they do) (for|in) [^\[]`),    // as they do for a set
		regexp.MustCompile(`\w\.md\b`),                                     // moving.md
	}
	for _, p := range librariesOfAUser(t) {
		for _, pointer := range pointers {
			assert.Empty(t, pointer.FindAllString(p.Files["README.md"], -1), p.Dir)
		}
	}
}

func TestALinkToAFolderNamesIt(t *testing.T) {
	t.Parallel()
	link := regexp.MustCompile(`\[([^\[\]]+)\]\(([^()#]+)(#[^()]+)?\)`)
	for _, p := range librariesOfAUser(t) {
		for _, match := range link.FindAllStringSubmatch(harness.TextOf(p.Dir+"/README.md"), -1) {
			text, target, section := match[1], path.Join(p.Dir, match[2]), match[3]
			switch {
			case strings.HasPrefix(target, "p/"):
				assert.Equal(t, strings.TrimPrefix(target, "p/"), text, "%s must name the package, and not lean on a part of its README", p.Dir)
			case strings.HasPrefix(target, "r/") && section == "":
				assert.Equal(t, target, text, "%s must give the realm's folder", p.Dir)
			}
		}
	}
}

func TestReadmesInGnowebHaveTheirCaveats(t *testing.T) {
	t.Parallel()
	caveats := map[string]string{ // by the words that call for one
		"ErrCorrupt":  "no checksum",
		"-gas-wanted": "-simulate only",
		"refund":      "restricts ugnot",
		"LoadPiece":   "Merkle root",
	}
	for _, p := range librariesOfAUser(t) {
		readme := p.Files["README.md"]
		for topic, caveat := range caveats {
			if strings.Contains(readme, topic) {
				assert.True(t, strings.Contains(readme, caveat), "%s has %q without %q", p.Dir, topic, caveat)
			}
		}
	}
}
