package docs

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom"
	cms "gnosketch/go/countminsketch"
	topk "gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/go/throttle"
	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
)

// owner is an author whose realms have data.
type owner struct {
	harness.Author
	held bool // the chain holds code for approval
}

func TestARealmAfterItsFirstDay(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]chain.Options{"ordinary": {}, "holding code": harness.HoldingCode} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := owner{harness.NewAuthor(t, options), options.Params != nil}
			o.Fund(2_000_000_000)
			o.retunesAndMoves()
			o.copiesInInit()
		})
	}
}

// writeVersion puts a page's code in a folder, under the owner's address.
func (o owner) writeVersion(folder, name string, files ...string) gnopkg.Package {
	mine := strings.NewReplacer("/p/sketch/", "/p/"+o.Address+"/", "/r/example/", "/r/"+o.Address+"/")
	realm := gnopkg.Inline("gno.land/r/"+o.Address+"/"+name, mine.Replace(files[0]))
	for i, code := range files[1:] {
		realm.Files[fmt.Sprint("more", i, ".gno")] = mine.Replace(code)
	}
	require.NoError(o.T, realm.Write(filepath.Join(o.Dir, folder)))
	return realm
}

// publish deploys a realm with the tool, and approves what that leaves held.
func (o owner) publish(realm gnopkg.Package, answers, arguments string) string {
	output, known := o.Run(o.Deploy(answers, arguments)), append(must(gnopkg.Project(o.Address)), realm)
	for _, held := range regexp.MustCompile(`held for approval: (\S+)`).FindAllStringSubmatch(output, -1) {
		p, _ := gnopkg.Find(known, held[1])
		harness.Approve(o.T, o.Node, p)
	}
	return output
}

// call is the command with which the owner calls a function.
func (o owner) call(realm gnopkg.Package, function string) string {
	return "echo secret | gnokey maketx call -pkgpath " + realm.Path + " -func " + function + " -remote " + o.Node.Remote +
		" -chainid dev -gas-wanted 300000000 -gas-fee 600000ugnot -simulate skip -insecure-password-stdin me"
}

func (o owner) eval(realm gnopkg.Package, expression string) string {
	return must(o.Node.Ask("vm/qeval", realm.Path+"."+expression))
}

// exported returns the bytes of a string.
func (o owner) exported(realm gnopkg.Package, expression string) []byte {
	return []byte(must(strconv.Unquote(must(strconv.QuotedPrefix(o.eval(realm, expression)[1:])))))
}

// stranger calls as the test account, which is also the approver.
func (o owner) stranger(realm gnopkg.Package, function string, args ...string) (string, error) {
	receipt, err := o.Node.Call(o.T.Context(), realm.Path, function, args...)
	return receipt.Result, err
}

func (o owner) fill(realm gnopkg.Package, encodings ...[]byte) {
	var args []string
	for _, data := range encodings {
		args = append(args, base64.StdEncoding.EncodeToString(data))
	}
	must(o.stranger(realm, "Fill", args...))
}

// status returns the facts of each of a realm's variables.
func (o owner) status(realm gnopkg.Package) map[string]map[string]any {
	facts, succeeded := o.StatusAt(o.Node.Remote, realm.Path, "")
	require.True(o.T, succeeded)
	return facts
}

// wordsOfGnosManual returns real text, with a few frequent words and thousands of rare ones.
func wordsOfGnosManual() (words []string) {
	for _, name := range must(filepath.Glob(filepath.Join(must(gnopkg.GnoRoot()), "docs/resources/*.md"))) {
		words = append(words, regexp.MustCompile(`\pL{2,30}`).FindAllString(string(must(os.ReadFile(name))), -1)...)
	}
	return words
}

// otherKinds adds to the page's realm the structures that it has only words for.
const otherKinds = `package board

import (
	"gno.land/p/sketch/bloom/v0"
	bloomwindow "gno.land/p/sketch/bloom/window/v0"
	"gno.land/p/sketch/countminsketch/v0"
	"gno.land/p/sketch/countminsketch/window/v0"
	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/hyperloglog/v0"
	"gno.land/p/sketch/keycount/v0"
	"gno.land/p/sketch/keyset/v0"
	"gno.land/p/sketch/throttle/v0"
)

var (
	counts   = countminsketch.MustNew(1024, 4)
	distinct = hyperloglog.NewDefault()
	lately   = bloomwindow.MustNew(1000, 0.01, 1000)
	recent   = window.MustNew(256, 4, 1000)
)

func Counts() string   { return string(counts.Encode()) }
func Distinct() string { return string(distinct.Encode()) }

func Note(cur realm, key string) { lately.Add(key, 1); recent.Add(key, 1) }
func Lately(key string) bool     { return lately.Contains(key, 1) }
func Recent(key string) int64    { return recent.Estimate(key, 1) }

func Fill(cur realm, a, b, c, d, e, f, g []byte) {
	tags, _ = decaytopk.Decode(a)
	limiter, _ = throttle.Decode(b)
	seen, _ = bloom.Decode(c)
	counts, _ = countminsketch.Decode(d)
	distinct, _ = hyperloglog.Decode(e)
	used, _ = keyset.Decode(f)
	posts, _ = keycount.Decode(g)
}`

// movingOtherKinds gives each of them the lines that the page's Move has for tags.
func movingOtherKinds(move string) string {
	lines := regexp.MustCompile(`(?m)^.*decaytopk.*\n`)
	return lines.ReplaceAllStringFunc(move, func(line string) (all string) {
		for _, kind := range [][2]string{{"decaytopk", "Tags"}, {"countminsketch", "Counts"}, {"hyperloglog", "Distinct"}} {
			all += strings.NewReplacer("decaytopk", kind[0], "Tags", kind[1], "tags", strings.ToLower(kind[1])).Replace(line)
		}
		return all
	}) + `
func LatelyInEither(key string) bool { return first.Lately(key) || Lately(key) }
func RecentInBoth(key string) int64  { return first.Recent(key) + Recent(key) }`
}

// retunesAndMoves follows docs/moving.md.
func (o owner) retunesAndMoves() {
	t, page, words := o.T, harness.CodeBlocks("docs/moving.md", "go"), wordsOfGnosManual()
	first := o.writeVersion("first", "board", page[0], otherKinds)
	second := o.writeVersion("second", "board/v2", page[0], otherKinds, movingOtherKinds(page[1]))
	o.publish(first, `secret\n`, "-yes ./first")

	tags, limiter, seen := topk.MustNew(256, 25000), throttle.MustNew(256, 20, 1000), bloom.MustNew(100000, 0.01)
	counts, distinct, used, posts := cms.MustNew(1024, 4), hyperloglog.NewDefault(), keyset.New(), keycount.New()
	for _, word := range words {
		must(tags.Add(word, 1))
		limiter.Allow(word, 1)
		seen.Add(word)
		counts.Add(word)
		distinct.Add(word)
		used.Add(word)
		must(posts.Add(word))
	}
	for i := used.Len(); i < 100_000; i++ { // the words alone do not fill it
		seen.Add(strconv.Itoa(i))
	}
	require.Len(t, tags.Top(1000, 1), 256)
	o.fill(first, tags.Encode(), limiter.Encode(), seen.Encode(), counts.Encode(), distinct.Encode(), used.Encode(), posts.Encode())
	must(o.stranger(first, "Note", "gno"))
	assert.Len(t, o.status(first), 9)

	heightOf := func(output string) int64 {
		return must(strconv.ParseInt(regexp.MustCompile(`HEIGHT: +(\d+)`).FindStringSubmatch(output)[1], 10, 64))
	}
	height := heightOf(o.Run(o.call(first, "SetLimit -args 100")))
	faster := must(throttle.Decode(o.exported(first, "Limiter()")))
	assert.EqualValues(t, 100, faster.Config().Limit)
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
		require.Equal(t, 20-limiter.Remaining(word, height), 100-faster.Remaining(word, height), "the calls that %s has used", word)
	}
	height = heightOf(o.Run(o.call(first, "SetHalfLife -args 500")))
	sooner := must(topk.Decode(o.exported(first, "Tags()")))
	assert.EqualValues(t, 500, sooner.Config().HalfLife)
	for _, leader := range tags.Top(256, height) {
		require.InDelta(t, leader.Lower, sooner.Estimate(leader.Key, height).Lower, 1, leader.Key)
	}

	// The second version needs no cap, and the first serves until it is retired.
	assert.NotContains(t, o.publish(second, `secret\n`, "-yes ./second"), "as it initializes")
	assert.Contains(t, must(o.stranger(first, "Post", "just-in-time")), "true")
	assert.Contains(t, o.Fail(o.call(second, "Move -args 4")), "is live, not retired")
	assert.Contains(t, o.Fail(o.call(first, "Free")), "this realm is live")
	refused := func(why string, realm gnopkg.Package, function string, args ...string) {
		_, err := o.stranger(realm, function, args...)
		assert.ErrorContains(t, err, why, function)
	}
	assert.Contains(t, o.Fail(o.call(second, "Retire")), "this realm is waiting")
	refused("owner only", first, "Retire")
	refused("owner only", first, "SetLimit", "1")
	refused("owner only", first, "SetHalfLife", "1")
	o.Run(o.call(first, "Retire"))
	refused("retired", first, "Post", "late")
	refused("owner only", second, "Move", "4")
	refused("owner only", first, "Free")

	stored := must(o.Node.Storage(first.Path))
	for _, n := range []string{"4", "7", "7", "3", "3"} { // up to 1/4, 2/7, 3/7, 2/3 and the end
		assert.Contains(t, o.Run(o.call(second, "Move -args "+n)), `"waiting"`)
		refused("waiting", second, "Post", "early")
	}
	assert.Contains(t, o.Run(o.call(second, "Move -args 3")), `"live"`)
	assert.Contains(t, o.Fail(o.call(second, "Move -args 3")), "already moved")
	assert.Equal(t, stored, must(o.Node.Storage(first.Path)))

	for _, whole := range []string{"Tags()", "Limiter()", "SeenPiece(0, 1)", "Counts()", "Distinct()", "UsedPiece(0, 1)", "PostsPiece(0, 1)"} {
		assert.True(t, o.eval(first, whole) == o.eval(second, whole), whole)
	}
	before, after := o.status(first), o.status(second)
	for _, variable := range []string{"tags", "limiter", "seen", "counts", "distinct", "used", "posts"} {
		assert.NotEmpty(t, after[variable]["kind"], variable)
		assert.Equal(t, before[variable], after[variable])
	}

	// The test account paid for the data, and the owner gets the refund.
	balance := o.Balance()
	o.Run(o.call(first, "Free"))
	freed := stored - must(o.Node.Storage(first.Path))
	assert.Greater(t, int(freed), len(used.Encode())+len(posts.Encode())+len(seen.Encode())+len(limiter.Encode())+len(tags.Encode()))
	assert.EqualValues(t, 100*freed-600_000, o.Balance()-balance)

	for tag, isNew := range map[string]string{words[0]: "false", "just-in-time": "false", "never-seen": "true"} {
		assert.Contains(t, must(o.stranger(second, "Post", tag)), isNew, tag)
	}
	assert.Equal(t, "(true bool)", o.eval(second, `LatelyInEither("gno")`))
	must(o.stranger(second, "Note", "gno"))
	assert.Equal(t, "(2 int64)", o.eval(second, `RecentInBoth("gno")`))
}

// copiesInInit follows the page of release 0.2.0, with a full table for its sketch.
func (o owner) copiesInInit() {
	t := o.T
	page := strings.NewReplacer(
		"countminsketch.NewDefault()", "decaytopk.MustNew(256, 25000)", "countminsketch.Sketch", "decaytopk.Table", "countminsketch", "decaytopk",
		"Add(page)", "Add(page, 1)", "Estimate(page)", "Estimate(page, 1).Lower",
	).Replace(string(must(fs.ReadFile(harness.FilesOfRelease(t, "0.2.0"), "docs/upgrading.md"))))
	code := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(page, -1)
	first := o.writeVersion("views", "views", code[0][1]+"func Fill(cur realm, data []byte) { views, _ = decaytopk.Decode(data) }")
	second := o.writeVersion("views2", "views/v2", code[1][1])
	o.publish(first, `secret\n`, "-yes ./views")
	table := topk.MustNew(256, 25000)
	for _, word := range wordsOfGnosManual() {
		must(table.Add(word, 1))
	}
	o.fill(first, table.Encode())
	o.Run(o.call(first, "Retire"))

	balance := o.Balance()
	if o.held {
		refusal := o.Fail(o.Deploy(`secret\n`, "-yes ./views2"))
		require.Equal(t, balance, o.Balance())
		o.publish(second, `secret\n`, "-yes ./views2 "+regexp.MustCompile(`-max-deposit \d+ugnot`).FindString(refusal))
	} else {
		assert.Regexp(t, `(?s)costs more than in the rehearsal.*not confirmed`, o.Fail(o.Deploy(`y\nsecret\nn\n`, "./views2")))
		assert.Contains(t, o.Fail(o.Deploy(`secret\n`, "-yes -max-deposit 2300000ugnot ./views2")), "allow that with -max-deposit")
		require.Equal(t, balance, o.Balance())
		o.publish(second, `y\nsecret\ny\n`, "./views2")
	}
	assert.Equal(t, table.Encode(), o.exported(second, "string(views.Encode())"))
}
