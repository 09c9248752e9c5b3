package keyfile

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gnolang/gno/gno.land/pkg/gnoland"
	"github.com/gnolang/gno/tm2/pkg/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gnosketch/internal/gnopkg"
)

const alice, bob = "g1jg8mtutu9khhfwc4nxmuhcpftf0pajdhfvsqf5", "g1us8428u2a5satrlxzagqqa5m6vmuze025anjlj"

func countsOf(text string, options Options) (map[string]int64, error) {
	counts := map[string]int64{}
	return counts, Scan("t.csv", strings.NewReader(text), options).Each(func(a Arrival) { counts[a.Key] += a.Count })
}

func TestBalancesAreReadAsGnoReadsThem(t *testing.T) {
	root, err := gnopkg.GnoRoot()
	require.NoError(t, err)
	for _, folder := range []string{"gno.land/genesis", "misc/deployments/test5.gno.land"} { // test5's sum overflows an int64
		text, err := os.ReadFile(filepath.Join(root, folder, "genesis_balances.txt"))
		require.NoError(t, err)
		balances, err := gnoland.GetBalancesFromSheet(strings.NewReader(string(text)))
		require.NoError(t, err)
		counts, err := countsOf(string(text), Options{Format: "balances", Counts: Exact})
		require.NoError(t, err)
		require.Len(t, counts, len(regexp.MustCompile(`(?m)^g1`).FindAll(text, -1)))
		for address, balance := range balances {
			assert.Equal(t, balance.Amount.AmountOf("ugnot"), counts[address.String()])
		}
		_, err = read("genesis_balances.txt", string(text), Options{})
		assert.ErrorContains(t, err, "give -format balances")
	}
}

func TestAmountsMatterOnlyAsCounts(t *testing.T) {
	const first = "\ufeff" + alice + "=100ugnot;vesting=90ugnot,1,2#early\r\n"
	var notes []string
	counts, err := countsOf(first+strings.ToUpper(bob)+"=7ugnot", Options{Format: "balances", Note: func(note string) { notes = append(notes, note) }})
	assert.Contains(t, notes, "t.csv: the counts are amounts of ugnot")
	require.NoError(t, err)
	assert.Equal(t, map[string]int64{alice: 100, bob: 7}, counts)

	for second, want := range map[string]string{
		bob + "=7foo":                      `t.csv:2: to be counts, the amounts must all be of one coin, such as ugnot, and this is "7foo"`,
		bob + "=7foo,7ugnot":               "of one coin",
		bob + "=9000000000000000000ugnot":  "t.csv:2: the counts come to more than",
		strings.ToUpper(alice) + "=7ugnot": "t.csv:2: " + alice + " is on line 1 too",
	} {
		_, err := countsOf(first+second, Options{Format: "balances"})
		assert.ErrorContains(t, err, want)
		counts, err := countsOf(first+second, Options{Format: "balances", Counts: Ignored})
		assert.NoError(t, err)
		assert.Equal(t, int64(2), counts[alice]+counts[bob])
	}
	for _, second := range []string{bob, bob + "=", bob + "=7ugnot;vesting=8ugnot,1,2", crypto.Address{}.String() + "=7ugnot", bob + "=7", bob + "=1.5ugnot", bob + "=-7ugnot", bob + "=0ugnot", bob[:39] + "q=7ugnot"} {
		_, err := countsOf(first+second, Options{Format: "balances", Counts: Ignored})
		assert.ErrorContains(t, err, "t.csv:2: a balance is like", second)
	}
}
