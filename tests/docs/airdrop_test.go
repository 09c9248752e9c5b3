package docs

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/tests/harness"
)

// TestAirdropWalkthrough runs the page's commands as they are written, on a free port.
func TestAirdropWalkthrough(t *testing.T) {
	t.Parallel()
	u, blocks := harness.NewUser(t), harness.CodeBlocks("r/examples/airdrop/README.md", "sh")
	demo := slices.IndexFunc(blocks, func(block string) bool { return strings.HasPrefix(block, "gnosketch demo") })
	const keepShell = "declare -p OWNER ALICE >shell; declare -f address >>shell\n"
	u.Run(person + strings.Join(blocks[:demo], "") + keepShell)

	output, stop := u.StartDemo(`bash -c 'source shell; exec ` + strings.TrimSpace(blocks[demo]) + ` -web-port 0 -rpc-port 0'`)
	defer stop()
	remote := regexp.MustCompile(`-remote (\S+)`).FindStringSubmatch(output)[1]
	const balances = `for who in $ALICE $VAULT; do gnokey query bank/balances/$who -remote $NODE; done`
	output = u.Run(person + "source shell\n" + strings.ReplaceAll(strings.Join(blocks[demo+1:], ""), "127.0.0.1:26657", remote) + balances)
	require.Regexp(t, "(?s)"+strings.Join([]string{
		`sum: +412,500,000\n`, `from 0 to 412,500,000\.`, `amounts now equals the file`, `\(12500000 int64\)`,
		`1 would fall`, `from 412,500,000 to 59,500,000\.`, `Saved a copy in`, `amounts now equals the file`, `\(0 int\)`,
		`data: "129\d{5}ugnot"`, `data: ""`,
	}, ".*"), output)
}
