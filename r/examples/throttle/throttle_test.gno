package throttle

import (
	"chain/runtime"
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
	"gno.land/p/sketch/throttle/v0"
)

const (
	alice            = "g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq"
	aliceWithBech32m = "g1u7y667z64x2h7vc6fmpcprgey4ck233jgj7f8z"
)

func shows(t *testing.T, path, text string) {
	t.Helper()
	page := Render(path)
	uassert.True(t, strings.Contains(page, text), "no "+text+" in "+page)
}

func TestEverySpellingOfAnAddressHasOneAllowance(cur realm, t *testing.T) {
	calls.Reset()
	testing.SetRealm(testing.NewUserRealm(alice))
	Call(cross(cur))
	for _, spelling := range []string{alice, strings.ToUpper(alice), aliceWithBech32m, strings.ToUpper(aliceWithBech32m)} {
		uassert.Equal(t, int64(19), Remaining(address(spelling)), spelling)
		shows(t, "allowance?address="+spelling, "`"+alice+"`\n\nIt can make **19 calls** now. It has all 20 again in 50 blocks")
	}
	uassert.PanicsContains(t, cur, "addrkey: an address is", func() { Remaining("alice") })
}

func TestThePageShowsTheBurstInEffect(t *testing.T) {
	for chosen, want := range map[int64]string{0: "5", 3: "3", 40: "40"} {
		uassert.NoError(t, calls.SetConfig(throttle.Config{Callers: callers, Limit: 5, Blocks: 100, Burst: chosen}, runtime.ChainHeight()))
		calls.Reset()
		calls.Allow(alice, runtime.ChainHeight())
		shows(t, "", want+" times at once, and earns 5 calls back, one by one, in 100 blocks")
		shows(t, "allowance?address="+alice, "It has all "+want+" again in 20 blocks")
	}
}
