package tests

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
)

// author is a user with a key of their own, and a node to deploy to.
type author struct {
	user
	node    *chain.Node
	address string
}

func newAuthor(t *testing.T, options chain.Options) author {
	a := author{user: newUser(t), node: startNode(t, options)}
	a.address = regexp.MustCompile(`g1\w{38}`).FindString(a.run(`printf 'secret\nsecret\n' | gnokey add -insecure-password-stdin me`))
	return a
}

func (a author) fund(amount int64) {
	require.NoError(a.t, a.node.Fund(a.t.Context(), crypto.MustAddressFromString(a.address), amount))
}

func (a author) balance() int64 {
	coins, _, err := a.node.QueryBalance(crypto.MustAddressFromString(a.address))
	require.NoError(a.t, err)
	return coins.AmountOf("ugnot")
}

// deploy is the command, with its answers on standard input.
func (a author) deploy(answers, arguments string) string {
	return "printf '" + answers + "' | gnosketch deploy -key me -remote " + a.node.Remote + " -chainid dev -insecure-password-stdin " + arguments
}

func (a author) gnokey(arguments string) string {
	return a.run("echo secret | gnokey maketx " + arguments + " -remote " + a.node.Remote +
		" -chainid dev -gas-wanted 50000000 -gas-fee 1000000ugnot -insecure-password-stdin me")
}

// writeRealm puts a realm that imports the author's Bloom filter in a folder of its name.
func (a author) writeRealm(name, version, shape string) gnopkg.Package {
	realm := gnopkg.Inline("gno.land/r/"+a.address+"/"+name, `package `+name+`
import "gno.land/p/`+a.address+`/bloom/`+version+`"
var seen = bloom.MustNew(`+shape+`)
func Knock(cur realm, who string) bool { return seen.Add(who) }`)
	require.NoError(a.t, realm.Write(filepath.Join(a.dir, name)))
	return realm
}

func (a author) callRealm(realm gnopkg.Package) {
	knock := "call -pkgpath " + realm.Path + " -func Knock -args alice"
	require.Contains(a.t, a.gnokey(knock), "(true bool)")
	require.Contains(a.t, a.gnokey(knock), "(false bool)")
}

func TestDeploy(t *testing.T) {
	t.Parallel()
	a := newAuthor(t, chain.Options{})
	require.Contains(t, a.fail(a.deploy("", "-yes decaytopk")), "has 0.000 GNOT and needs up to")
	a.fund(100_000_000)

	plan := a.run(a.deploy("", "-dry-run decaytopk"))
	require.Regexp(t, `(?s)/p/`+a.address+`/internal/wire/v0 +send.*/decaytopk/v0 +send.*Nothing was sent`, plan)
	for command, want := range map[string]string{
		a.deploy(`\n`, "decaytopk"):                           "not confirmed",
		a.deploy(`y\nwrong\n`, "decaytopk"):                   "cannot unlock the key",
		a.deploy("", "-chainid other"):                        `chain id is "dev", not "other"`,
		a.deploy("", "-key nobody"):                           "has no such key",
		a.deploy("", "-version 1"):                            "not a version",
		a.deploy("", "-gas-price 5"):                          "give a price such as",
		a.deploy("", "-max-deposit 150"):                      "give an amount such as",
		a.deploy("", "-max-deposit 1000ugnot decaytopk"):      "which is over -max-deposit",
		a.deploy("", "-demo"):                                 "this chain lacks: gno.land/p/",
		a.deploy("", "-namespace "+a.node.Address().String()): "another account's address",
	} {
		require.Contains(t, a.fail(command), want)
	}
	require.Equal(t, int64(100_000_000), a.balance())

	a.run(a.deploy(`y\nsecret\n`, "decaytopk"))
	var fees, deposits float64
	must(fmt.Sscanf(plan[strings.Index(plan, "Fees"):], "Fees %f GNOT, deposits %f", &fees, &deposits))
	require.InEpsilon(t, 1e6*(fees+deposits), 100_000_000-a.balance(), 0.01)

	// A later run finds part of its work done, as after a failure.
	output := a.run(a.deploy(`secret\n`, "-yes bloom"))
	require.Regexp(t, `internal/wire/v0 +skip: unchanged`, output)
	require.Equal(t, len(release(a.address, "bloom", "decaytopk"))-len(release(a.address, "decaytopk")), strings.Count(output, "deployed: "))
	require.Contains(t, a.run(a.deploy("", "bloom decaytopk")), "Nothing was sent")
	require.NotContains(t, must(a.node.Ask("vm/qfile", "gno.land/p/"+a.address+"/bloom/v0")), "_test.gno")
	realm := a.writeRealm("door", "v0", "100, 0.01")
	a.gnokey("addpkg -pkgdir door -pkgpath " + realm.Path)
	a.callRealm(realm)

	taken := gnopkg.Inline("gno.land/p/"+a.address+"/countminsketch/v0", "package countminsketch")
	must(a.node.Install(t.Context(), nil, taken))
	before := a.balance()
	require.Contains(t, a.fail(a.deploy(`secret\n`, "-yes")), taken.Path+" holds different code")
	require.Equal(t, before, a.balance())
}

func TestDeployTheDemoUnderANameAndVersion(t *testing.T) {
	t.Parallel()
	a := newAuthor(t, chain.Options{})
	a.fund(2_000_000_000)
	gnos := slices.DeleteFunc(must(gnopkg.WithImports(nil, must(gnopkg.Project("any"))...)), func(p gnopkg.Package) bool { return p.Dir != "" })
	names := gnopkg.Inline("gno.land/r/sys/names", `package names
func IsAuthorizedAddressForNamespace(who address, namespace string) bool { return namespace == "nym-alice123" }`)
	must(a.node.Install(t.Context(), nil, append(gnos, names)...))

	require.Contains(t, a.fail(a.deploy(`secret\n`, "-yes -namespace nym-bob456 decaytopk")), "is not authorized to deploy")
	require.Equal(t, int64(2_000_000_000), a.balance(), "a refusal was paid for")

	a.run(a.deploy(`secret\n`, "-yes -namespace nym-alice123 -version v2 -demo"))
	a.gnokey("call -pkgpath gno.land/r/nym-alice123/sketchdemo/v2 -func Add -args hello")
	require.Contains(t, must(a.node.Ask("vm/qrender", "gno.land/r/nym-alice123/sketchdemo/v2:")), "[hello](/r/nym-alice123/sketchdemo/v2:key?k=hello)")

	// Every page and README links only to what this deployment has.
	deployed := strings.Fields(must(a.node.Ask("vm/qpaths", "@nym-alice123")))
	require.Len(t, deployed, len(must(gnopkg.Project("any"))))
	for _, pkgPath := range deployed {
		readme, _ := a.node.Ask("vm/qfile", pkgPath+"/README.md")
		page, _ := a.node.Ask("vm/qrender", pkgPath+":")
		for _, link := range regexp.MustCompile(`/[pr]/(sketch|nym-alice123)/[\w/]+`).FindAllString(readme+page, -1) {
			assert.True(t, slices.ContainsFunc(deployed, func(to string) bool { return strings.HasPrefix("gno.land"+link, to) }), "%s names %s", pkgPath, link)
		}
	}
}

// release returns the named packages as deploy sends them to a namespace.
func release(namespace string, names ...string) []gnopkg.Package {
	return must(must(deploy.NewRelease(namespace, gnopkg.Version)).Select(names...))
}

// holdingCode is a chain like mainnet, where the test account approves new code.
var holdingCode = chain.Options{Params: func(params *vm.Params) {
	approver := chain.TestKey().PubKey().Address()
	params.CodeSubmissionPolicy, params.PkgApprovers = vm.CodeSubmissionPolicyInert, []crypto.Address{approver}
	params.InertSubmissionCharge, params.InertChargeCollector = "2000000ugnot", approver
}}

// approve also fails if a deposit passes the cap that the package was sent with.
func approve(t *testing.T, node *chain.Node, packages ...gnopkg.Package) {
	for _, p := range packages {
		hash := must(vm.PackageContentHash(vm.NewMsgAddPackage(node.Address(), p.Path, p.MemFiles()).Package))
		_, err := node.Send(t.Context(), chain.Unlimited, vm.MsgEnablePackage{Approver: node.Address(), PkgPath: p.Path, PkgHash: hash})
		require.NoError(t, err, p.Path)
	}
}

// The realm's deposit is over the chain's default cap of 100 GNOT.
func TestDeployALargeRealmWhereCodeIsHeld(t *testing.T) {
	t.Parallel()
	a := newAuthor(t, holdingCode)
	a.fund(300_000_000)
	realm := a.writeRealm("door", "v0", "1_000_000, 0.01")
	packages := append(release(a.address, "bloom"), realm)

	output := a.run(a.deploy(`secret\n`, "-yes ./door"))
	require.Equal(t, len(packages), strings.Count(output, "held for approval: "))
	require.NotContains(t, output, "deployed:")
	require.Contains(t, output, fmt.Sprintf("Fees %d.", 2*len(packages)))

	before := a.balance()
	output = a.run(a.deploy(`secret\n`, "-yes ./door"))
	require.Equal(t, len(packages), strings.Count(output, "skip: held for approval"))
	require.Contains(t, output, vm.ReasonAwaitingApprover)
	require.Equal(t, before, a.balance())

	approve(t, a.node, packages...)
	require.Less(t, a.balance(), before-100_000_000)
	require.Equal(t, len(packages), strings.Count(a.run(a.deploy("", "bloom ./door")), "skip: unchanged"))
	a.callRealm(realm)
}

func TestDeployAFolder(t *testing.T) {
	t.Parallel()
	a := newAuthor(t, chain.Options{})
	a.fund(200_000_000)
	write := func(folder, pkgPath, code string) {
		require.NoError(t, gnopkg.Inline(pkgPath, code).Write(filepath.Join(a.dir, folder)))
	}
	mine, theirs := "gno.land/r/"+a.address, "gno.land/p/someone/shout/v0"
	a.write("gnowork.toml", "")
	write("words", "gno.land/p/"+a.address+"/words", "package words\nconst Hello = `hello`")
	write("app", mine+"/app", `package app
import ("`+theirs+`"; "gno.land/p/`+a.address+`/words")
func Render(string) string { return shout.Shout(words.Hello) }`)
	a.write("app/notes.md", "private")
	a.write("app/._main.gno", "what macOS leaves on a memory stick")
	a.write("app/app_test.gno", "package app\nimport _ \"gno.land/p/nt/uassert/v0\"")
	write("typo", mine+"/typo", "package typo\nvar n int = `one`")
	write("local", mine+"/local", "package local\nimport _ \"gno.land/p/sketch/bloom/v0\"")
	write("foreign", "gno.land/r/"+a.node.Address().String()+"/app", "package app")
	write("nameless", "app", "package app")
	a.run("mkdir empty bare && cp typo/gnomod.toml bare")

	for folder, want := range map[string]string{
		"app":      "this chain lacks: " + theirs,
		"typo":     "in the rehearsal, so nothing was sent.*main.gno:2:13: cannot use",
		"local":    "only a local name",
		"foreign":  "another account's address",
		"nameless": "it must be like " + mine,
		"empty":    "empty: gnomod.toml: file does not exist",
		"bare":     "no .gno file",
		"gone":     `no package "gone"; choose from bloom.*or give a folder`,
	} {
		require.Regexp(t, want, a.fail(a.deploy(`secret\n`, "-yes "+folder)))
	}
	require.Equal(t, int64(200_000_000), a.balance())

	// The rehearsal reads this one from the chain.
	must(a.node.Install(t.Context(), nil, gnopkg.Inline(theirs, "package shout\nfunc Shout(s string) string { return s + `!` }")))
	require.Regexp(t, `deployed: \S+/words\ndeployed: \S+/app\n$`, a.run(a.deploy(`secret\n`, "-yes app/")))
	require.Equal(t, "hello!", must(a.node.Ask("vm/qrender", mine+"/app:")))
	require.Equal(t, "gnomod.toml\nmain.gno", must(a.node.Ask("vm/qfile", mine+"/app")))

	a.run("echo '// A comment.' | cat - words/main.gno >new && mv new words/main.gno && echo Words >words/README.md")
	require.Equal(t, 2, strings.Count(a.run(a.deploy("", "app")), "skip: unchanged"))
	a.run("sed -i.bak s/hello/howdy/ words/main.gno")
	require.Regexp(t, `words holds different code.*\nRestore the code that was deployed, or give the module a new path in \S+words/gnomod.toml`, a.fail(a.deploy("", "app")))

	write("secret", mine+"/secret", "package secret\nvar n = 1")
	a.run(`printf '\nprivate = true' >>secret/gnomod.toml`)
	a.run(a.deploy(`secret\n`, "-yes secret"))
	a.write("secret/main.gno", "package secret\nvar n = 2")
	require.Regexp(t, `is private, so the chain would take this different code, and erase the realm's state; nothing was sent`, a.fail(a.deploy(`secret\n`, "-yes secret")))

	// The chain lacks one of gno's packages, and what that imports from another namespace.
	write("page", mine+"/page", "package page\nimport _ \"gno.land/p/moul/md/v0\"")
	a.run("gnosketch vendor -namespace " + a.address + " . bloom")
	advice := regexp.MustCompile(`(?m)^  gnosketch deploy .*`).FindString(a.fail(a.deploy(`secret\n`, "-yes page")))
	require.Regexp(t, `(?s)deployed: gno.land/p/nt/.*deployed: gno.land/p/moul/md/v0\ndeployed: \S+/page\n$`, a.run("echo secret | "+advice))
}

func TestKeysThatCannotSignAreRefusedFirst(t *testing.T) {
	t.Parallel()
	a := newAuthor(t, chain.Options{})
	keybase := must(keys.NewKeyBaseFromDir(filepath.Join(a.dir, "keys")))
	members := []crypto.PubKey{secp256k1.GenPrivKey().PubKey(), secp256k1.GenPrivKey().PubKey()}
	must(keybase.CreateOffline("cold", members[0]))
	must(keybase.CreateMulti("board", multisig.NewPubKeyMultisigThreshold(2, members)))

	for key, want := range map[string]string{"cold": "is an offline key", "board": "is a multisig key"} {
		output := a.fail(a.deploy("", "-home keys -key "+key))
		require.Contains(t, output, want)
		require.NotContains(t, output, "rehearsing")
	}
	require.Regexp(t, `(?s)Note: .*offline key.* send .*Nothing was sent`, a.run(a.deploy("", "-home keys -key cold -dry-run decaytopk")))
}
