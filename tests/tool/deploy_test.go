package tool

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/gnolang/gno/tm2/pkg/crypto/keys"
	"github.com/gnolang/gno/tm2/pkg/crypto/multisig"
	"github.com/gnolang/gno/tm2/pkg/crypto/secp256k1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/chain"
	"gnosketch/internal/deploy"
	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
)

func TestDeploy(t *testing.T) {
	t.Parallel()
	a := harness.NewAuthor(t, chain.Options{})
	require.Contains(t, a.Fail(a.Deploy("", "-yes decaytopk")), "has 0.000 GNOT and needs up to")
	a.Fund(100_000_000)

	plan := a.Run(a.Deploy("", "-dry-run decaytopk"))
	require.Regexp(t, `(?s)/p/`+a.Address+`/internal/wire/v0 +send.*/decaytopk/v0 +send.*Nothing was sent`, plan)
	for command, want := range map[string]string{
		a.Deploy(`\n`, "decaytopk"):                           "not confirmed",
		a.Deploy(`y\nwrong\n`, "decaytopk"):                   "cannot unlock the key",
		a.Deploy("", "-chainid other"):                        `chain id is "dev", not "other"`,
		a.Deploy("", "-key nobody"):                           "has no such key",
		a.Deploy("", "-version 1"):                            "not a version",
		a.Deploy("", "-gas-price 5"):                          "give a price such as",
		a.Deploy("", "-max-deposit 150"):                      "give an amount such as",
		a.Deploy("", "-max-deposit 1000ugnot decaytopk"):      "which is over -max-deposit",
		a.Deploy("", "-demo"):                                 "this chain lacks: gno.land/p/",
		a.Deploy("", "-namespace "+a.Node.Address().String()): "another account's address",
	} {
		require.Contains(t, a.Fail(command), want)
	}
	require.Equal(t, int64(100_000_000), a.Balance())

	a.Run(a.Deploy(`y\nsecret\n`, "decaytopk"))
	var fees, deposits float64
	must(fmt.Sscanf(plan[strings.Index(plan, "Fees"):], "Fees %f GNOT, deposits %f", &fees, &deposits))
	require.InEpsilon(t, 1e6*(fees+deposits), 100_000_000-a.Balance(), 0.01)

	// A later run finds part of its work done, as after a failure.
	output := a.Run(a.Deploy(`secret\n`, "-yes bloom"))
	require.Regexp(t, `internal/wire/v0 +skip: unchanged`, output)
	require.Equal(t, len(release(a.Address, "bloom", "decaytopk"))-len(release(a.Address, "decaytopk")), strings.Count(output, "deployed: "))
	require.Contains(t, a.Run(a.Deploy("", "bloom decaytopk")), "Nothing was sent")
	require.NotContains(t, must(a.Node.Ask("vm/qfile", "gno.land/p/"+a.Address+"/bloom/v0")), "_test.gno")
	realm := a.WriteRealm("door", "v0", "100, 0.01")
	a.Gnokey("addpkg -pkgdir door -pkgpath " + realm.Path)
	a.CallRealm(realm)

	taken := gnopkg.Inline("gno.land/p/"+a.Address+"/countminsketch/v0", "package countminsketch")
	must(a.Node.Install(t.Context(), nil, taken))
	before := a.Balance()
	require.Contains(t, a.Fail(a.Deploy(`secret\n`, "-yes")), taken.Path+" holds different code")
	require.Equal(t, before, a.Balance())
}

func TestDeployTheDemoUnderANameAndVersion(t *testing.T) {
	t.Parallel()
	a := harness.NewAuthor(t, chain.Options{})
	a.Fund(2_000_000_000)
	gnos := slices.DeleteFunc(must(gnopkg.WithImports(nil, must(gnopkg.Project("any"))...)), func(p gnopkg.Package) bool { return p.Dir != "" })
	names := gnopkg.Inline("gno.land/r/sys/names", `package names
func IsAuthorizedAddressForNamespace(who address, namespace string) bool { return namespace == "nym-alice123" }`)
	must(a.Node.Install(t.Context(), nil, append(gnos, names)...))

	require.Contains(t, a.Fail(a.Deploy(`secret\n`, "-yes -namespace nym-bob456 decaytopk")), "is not authorized to deploy")
	require.Equal(t, int64(2_000_000_000), a.Balance(), "a refusal was paid for")

	a.Run(a.Deploy(`secret\n`, "-yes -namespace nym-alice123 -version v2 -demo"))
	a.Gnokey("call -pkgpath gno.land/r/nym-alice123/sketchdemo/v2 -func Add -args hello")
	require.Contains(t, must(a.Node.Ask("vm/qrender", "gno.land/r/nym-alice123/sketchdemo/v2:")), "[hello](/r/nym-alice123/sketchdemo/v2:key?k=hello)")

	// Every page and README links only to what this deployment has.
	deployed := strings.Fields(must(a.Node.Ask("vm/qpaths", "@nym-alice123")))
	require.Len(t, deployed, len(must(gnopkg.Project("any"))))
	for _, pkgPath := range deployed {
		readme, _ := a.Node.Ask("vm/qfile", pkgPath+"/README.md")
		page, _ := a.Node.Ask("vm/qrender", pkgPath+":")
		for _, link := range regexp.MustCompile(`/[pr]/(sketch|nym-alice123)/[\w/]+`).FindAllString(readme+page, -1) {
			assert.True(t, slices.ContainsFunc(deployed, func(to string) bool { return strings.HasPrefix("gno.land"+link, to) }), "%s names %s", pkgPath, link)
		}
	}
}

// release returns the named packages as deploy sends them to a namespace.
func release(namespace string, names ...string) []gnopkg.Package {
	return must(must(deploy.NewRelease(namespace, gnopkg.Version)).Select(names...))
}

// The realm's deposit is over the chain's default cap of 100 GNOT.
func TestDeployALargeRealmWhereCodeIsHeld(t *testing.T) {
	t.Parallel()
	a := harness.NewAuthor(t, harness.HoldingCode)
	a.Fund(300_000_000)
	realm := a.WriteRealm("door", "v0", "1_000_000, 0.01")
	packages := append(release(a.Address, "bloom"), realm)

	output := a.Run(a.Deploy(`secret\n`, "-yes ./door"))
	require.Equal(t, len(packages), strings.Count(output, "held for approval: "))
	require.NotContains(t, output, "deployed:")
	require.Contains(t, output, fmt.Sprintf("Fees %d.", 2*len(packages)))

	before := a.Balance()
	output = a.Run(a.Deploy(`secret\n`, "-yes ./door"))
	require.Equal(t, len(packages), strings.Count(output, "skip: held for approval"))
	require.Regexp(t, vm.ReasonAwaitingApprover+`.*\nIt says the same of code that its approver has turned down`, output)
	require.Equal(t, before, a.Balance())

	harness.Approve(t, a.Node, packages...)
	require.Less(t, a.Balance(), before-100_000_000)
	require.Equal(t, len(packages), strings.Count(a.Run(a.Deploy("", "bloom ./door")), "skip: unchanged"))
	a.CallRealm(realm)
}

func TestDeployAFolder(t *testing.T) {
	t.Parallel()
	a := harness.NewAuthor(t, chain.Options{})
	a.Fund(200_000_000)
	write := func(folder, pkgPath, code string) {
		require.NoError(t, gnopkg.Inline(pkgPath, code).Write(filepath.Join(a.Dir, folder)))
	}
	mine, theirs := "gno.land/r/"+a.Address, "gno.land/p/someone/shout/v0"
	a.Write("gnowork.toml", "")
	write("words", "gno.land/p/"+a.Address+"/words", "package words\nconst Hello = `hello`")
	write("app", mine+"/app", `package app
import ("`+theirs+`"; "gno.land/p/`+a.Address+`/words")
func Render(string) string { return shout.Shout(words.Hello) }`)
	a.Write("app/notes.md", "private")
	a.Write("app/._main.gno", "what macOS leaves on a memory stick")
	a.Write("app/app_test.gno", "package app\nimport _ \"gno.land/p/nt/uassert/v0\"")
	write("typo", mine+"/typo", "package typo\nvar n int = `one`")
	write("local", mine+"/local", "package local\nimport _ \"gno.land/p/sketch/bloom/v0\"")
	write("foreign", "gno.land/r/"+a.Node.Address().String()+"/app", "package app")
	write("nameless", "app", "package app")
	a.Run("mkdir empty bare && cp typo/gnomod.toml bare")

	for folder, want := range map[string]string{
		"app":      "this chain lacks: " + theirs,
		"typo":     "in the rehearsal, so nothing was sent.*main.gno:2:13: cannot use",
		"local":    "only a local name",
		"foreign":  "another account's address",
		"nameless": "it must be like " + mine,
		"empty":    "empty: gnomod.toml: file does not exist",
		"bare":     "no .gno file",
		"gone":     `no package "gone"; choose from addrkey, bloom.*or give a folder`,
	} {
		require.Regexp(t, want, a.Fail(a.Deploy(`secret\n`, "-yes "+folder)))
	}
	require.Equal(t, int64(200_000_000), a.Balance())

	// The rehearsal reads this one from the chain.
	must(a.Node.Install(t.Context(), nil, gnopkg.Inline(theirs, "package shout\nfunc Shout(s string) string { return s + `!` }")))
	require.Regexp(t, `deployed: \S+/words\ndeployed: \S+/app\n$`, a.Run(a.Deploy(`secret\n`, "-yes app/")))
	require.Equal(t, "hello!", must(a.Node.Ask("vm/qrender", mine+"/app:")))
	require.Equal(t, "gnomod.toml\nmain.gno", must(a.Node.Ask("vm/qfile", mine+"/app")))

	a.Run("echo '// A comment.' | cat - words/main.gno >new && mv new words/main.gno && echo Words >words/README.md")
	require.Equal(t, 2, strings.Count(a.Run(a.Deploy("", "app")), "skip: unchanged"))
	a.Run("sed -i.bak s/hello/howdy/ words/main.gno")
	require.Regexp(t, `words holds different code.*\nRestore the code that was deployed, or give the module a new path in \S+words/gnomod.toml`, a.Fail(a.Deploy("", "app")))

	write("secret", mine+"/secret", "package secret\nvar n = 1")
	a.Run(`printf '\nprivate = true' >>secret/gnomod.toml`)
	a.Run(a.Deploy(`secret\n`, "-yes secret"))
	a.Write("secret/main.gno", "package secret\nvar n = 2")
	require.Regexp(t, `is private, so the chain would take this different code, and erase the realm's state; nothing was sent`, a.Fail(a.Deploy(`secret\n`, "-yes secret")))

	// The chain lacks one of gno's packages, and what that imports from another namespace.
	write("page", mine+"/page", "package page\nimport _ \"gno.land/p/moul/md/v0\"")
	a.Run("gnosketch vendor -namespace " + a.Address + " . bloom")
	advice := regexp.MustCompile(`(?m)^  gnosketch deploy .*`).FindString(a.Fail(a.Deploy(`secret\n`, "-yes page")))
	require.Regexp(t, `(?s)deployed: gno.land/p/nt/.*deployed: gno.land/p/moul/md/v0\ndeployed: \S+/page\n$`, a.Run("echo secret | "+advice))
}

func TestKeysThatCannotSignAreRefusedFirst(t *testing.T) {
	t.Parallel()
	a := harness.NewAuthor(t, chain.Options{})
	keybase := must(keys.NewKeyBaseFromDir(filepath.Join(a.Dir, "keys")))
	members := []crypto.PubKey{secp256k1.GenPrivKey().PubKey(), secp256k1.GenPrivKey().PubKey()}
	must(keybase.CreateOffline("cold", members[0]))
	must(keybase.CreateMulti("board", multisig.NewPubKeyMultisigThreshold(2, members)))

	for key, want := range map[string]string{"cold": "is an offline key", "board": "is a multisig key"} {
		output := a.Fail(a.Deploy("", "-home keys -key "+key))
		require.Contains(t, output, want)
		require.NotContains(t, output, "rehearsing")
	}
	require.Regexp(t, `(?s)Note: .*offline key.* send .*Nothing was sent`, a.Run(a.Deploy("", "-home keys -key cold -dry-run decaytopk")))
}
