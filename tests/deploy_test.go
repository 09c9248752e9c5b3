package tests

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gnolang/gno/gno.land/pkg/sdk/vm"
	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/gnolang/gno/tm2/pkg/std"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/chain"
	"gnosketch/internal/deploy"
	"gnosketch/internal/source"
)

// author is a user with a key of their own, and a node to deploy to.
type author struct {
	user
	node    *chain.Node
	address string
}

func newAuthor(t *testing.T, options chain.Options) author {
	a := author{user: newUser(t), node: must(chain.Start(t.Context(), options))}
	t.Cleanup(func() { a.node.Stop() })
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

// sendRealm submits a realm that imports the author's Bloom filter.
func (a author) sendRealm() source.Package {
	realm := source.Inline("gno.land/r/"+a.address+"/door", `package door
import "gno.land/p/`+a.address+`/bloom/v0"
var seen, _ = bloom.New(100, 0.01)
func Knock(cur realm, who string) bool { return seen.Add(who) }`)
	require.NoError(a.t, realm.Write(a.dir+"/door"))
	a.gnokey("addpkg -pkgdir door -pkgpath " + realm.Path)
	return realm
}

func (a author) callRealm(realm source.Package) {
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
	require.Equal(t, 3, strings.Count(output, "deployed: "))
	require.Contains(t, a.run(a.deploy("", "bloom decaytopk")), "Nothing was sent")
	require.NotContains(t, must(a.node.Ask("vm/qfile", "gno.land/p/"+a.address+"/bloom/v0")), "_test.gno")
	a.callRealm(a.sendRealm())

	taken := source.Inline("gno.land/p/"+a.address+"/countminsketch/v0", "package countminsketch")
	must(a.node.Install(t.Context(), nil, taken))
	before := a.balance()
	require.Contains(t, a.fail(a.deploy(`secret\n`, "-yes")), taken.Path+" holds different code")
	require.Equal(t, before, a.balance())
}

func TestDeployUnderANameWithTheDemo(t *testing.T) {
	t.Parallel()
	a := newAuthor(t, chain.Options{})
	a.fund(200_000_000)
	gnos := slices.DeleteFunc(must(deploy.Select("any", nil, true)), func(p source.Package) bool { return p.Dir != "" })
	names := source.Inline("gno.land/r/sys/names", `package names
func IsAuthorizedAddressForNamespace(who address, namespace string) bool { return namespace == "nym-alice123" }`)
	must(a.node.Install(t.Context(), nil, append(gnos, names)...))

	require.Contains(t, a.fail(a.deploy(`secret\n`, "-yes -namespace nym-bob456 decaytopk")), "is not authorized to deploy")
	require.Equal(t, int64(200_000_000), a.balance(), "a refusal was paid for")

	a.run(a.deploy(`secret\n`, "-yes -namespace nym-alice123 -demo"))
	a.gnokey("call -pkgpath gno.land/r/nym-alice123/sketchdemo -func Add -args hello")
	require.Contains(t, must(a.node.Ask("vm/qrender", "gno.land/r/nym-alice123/sketchdemo:")), "[hello](/r/nym-alice123/sketchdemo:key?k=hello)")
}

func TestDeployWhereCodeIsHeld(t *testing.T) {
	t.Parallel()
	approver := chain.TestKey().PubKey().Address()
	a := newAuthor(t, chain.Options{Params: func(params *vm.Params) {
		params.CodeSubmissionPolicy, params.PkgApprovers = vm.CodeSubmissionPolicyInert, []crypto.Address{approver}
		params.InertSubmissionCharge, params.InertChargeCollector = "2000000ugnot", approver
	}})
	approve := func(p source.Package) {
		name := path.Base(strings.TrimSuffix(p.Path, "/v0"))
		hash := must(vm.PackageContentHash(&std.MemPackage{Name: name, Path: p.Path, Files: p.MemFiles()}))
		must(a.node.Send(t.Context(), chain.Unlimited, vm.MsgEnablePackage{Approver: approver, PkgPath: p.Path, PkgHash: hash}))
	}
	a.fund(100_000_000)

	output := a.run(a.deploy(`secret\n`, "-yes bloom"))
	require.Equal(t, 4, strings.Count(output, "held for approval: "))
	require.NotContains(t, output, "deployed:")
	require.Contains(t, output, "Fees 8.")

	packages, before := must(deploy.Select(a.address, []string{"bloom"}, false)), a.balance()
	require.Equal(t, 4, strings.Count(a.run(a.deploy(`secret\n`, "-yes bloom")), "skip: held for approval"))
	require.Equal(t, before, a.balance())

	for _, p := range packages {
		approve(p) // within the deposit that deploy allowed
	}
	require.Equal(t, 4, strings.Count(a.run(a.deploy("", "bloom")), "skip: unchanged"))
	realm := a.sendRealm()
	approve(realm)
	a.callRealm(realm)
}
