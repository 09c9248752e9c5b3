package realms

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/dev/lab"
	"gnosketch/internal/gnopkg"
	"gnosketch/tests/harness"
)

// minter is a realm that calls one function of another.
type minter struct {
	t    *testing.T
	node *lab.Lab
	path string
}

// newMinter deploys one, after realm. Args are gno expressions, which can use the string id.
func newMinter(t *testing.T, node *lab.Lab, realm gnopkg.Package, function string, args ...string) minter {
	m := minter{t, node, fmt.Sprintf("%s/by%s/minter", realm.Path, strings.ToLower(function))}
	must(node.Install(t.Context(), node.Known, realm, gnopkg.Inline(m.path, fmt.Sprintf(`package minter
import target %q
func Own(cur realm, id string) { target.%s(cross(cur), %s) }
func Minted(cur realm, ids ...string) {
	for _, id := range ids {
		sub := cur.Sub(id)
		target.%[2]s(cross(sub), %[3]s)
	}
}`, realm.Path, function, strings.Join(args, ", ")))))
	return m
}

// own calls once, from the minter's own address.
func (m minter) own() error {
	_, err := m.node.Call(m.t.Context(), m.path, "Own", "own")
	return err
}

// minted calls from each of count new addresses, in one transaction.
func (m minter) minted(count int) error {
	_, err := m.node.Call(m.t.Context(), m.path, "Minted", numbered("sub", count)...)
	return err
}

// keysOnTheCaller leaves out code that only compares the caller with its owner.
func keysOnTheCaller(code string) bool {
	return strings.Contains(code, "Previous()") && !strings.Contains(strings.ToLower(code), "owner")
}

// assertRefusesMinted deploys a realm of one file, and calls each function that
// keys on the caller from a minter. It returns their names.
func assertRefusesMinted(t *testing.T, node *lab.Lab, realm gnopkg.Package) (functions []string) {
	code := realm.Files["main.gno"]
	file := must(parser.ParseFile(token.NewFileSet(), "", code, 0))
	for _, declared := range file.Decls {
		function, isFunction := declared.(*ast.FuncDecl)
		if !isFunction || !function.Name.IsExported() || !keysOnTheCaller(code[function.Pos()-1:function.End()-1]) {
			continue
		}
		var args []string
		for _, parameters := range function.Type.Params.List[1:] {
			for range parameters.Names {
				args = append(args, map[bool]string{true: "id", false: "1"}[types.ExprString(parameters.Type) == "string"])
			}
		}
		m := newMinter(t, node, realm, function.Name.Name, args...)
		assert.ErrorContains(t, m.minted(1), "call with your own address", function.Name.Name)
		assert.NoError(t, m.own(), function.Name.Name)
		functions = append(functions, function.Name.Name)
	}
	return functions
}

func TestMintedAddressesGainNothing(t *testing.T) {
	t.Parallel()
	node := harness.NewLab(t)
	example := func(name string) gnopkg.Package { return node.Package("examples/" + name) }

	t.Run("visitors refuses them", func(t *testing.T) {
		realm := example("visitors")
		m := newMinter(t, node, realm, "Visit")
		require.ErrorContains(t, m.minted(1), "call with your own address")
		require.NoError(t, m.own())
		require.EqualValues(t, 1, must(node.EvalInt(realm.Path, "Total()")))
	})

	t.Run("they share their host's limit", func(t *testing.T) {
		for limit, m := range map[int]minter{
			20:  newMinter(t, node, example("throttle"), "Call"),
			100: newMinter(t, node, example("dedupe"), "Submit", "id", `"hello"`),
		} {
			require.ErrorContains(t, m.minted(limit+1), "too many")
			require.NoError(t, m.minted(limit))
			require.ErrorContains(t, m.own(), "too many")
		}
	})

	t.Run("they are not shards", func(t *testing.T) {
		realm := example("aggregator")
		m := newMinter(t, node, realm, "Submit", "target.Sum()")
		node.MustCall(realm.Path, "AddShard", m.path)
		require.ErrorContains(t, m.minted(1), "only a listed shard")
		require.NoError(t, m.own())
	})

	fenced, realms := regexp.MustCompile("(?s)```\\w*\n(.*?)```"), 0
	for _, file := range harness.FilesOf(".md") {
		// These keep balances or a list of guests, and ration nothing, so more addresses gain nothing.
		if file == "p/keycount/README.md" || file == "p/addrkey/README.md" {
			continue
		}
		for _, block := range fenced.FindAllStringSubmatch(harness.TextOf(file), -1) {
			if code := block[1]; keysOnTheCaller(code) {
				t.Run(file, func(t *testing.T) {
					if !strings.HasPrefix(code, "package ") { // a fragment, which cannot be deployed
						require.Contains(t, code, `.Subpath() != ""`)
						return
					}
					realms++
					realm := gnopkg.Inline(fmt.Sprintf("gno.land/r/doc%d/%s", realms, strings.Fields(code)[1]), code)
					require.NotEmpty(t, assertRefusesMinted(t, node, realm))
				})
			}
		}
	}
}
