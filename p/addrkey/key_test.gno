package addrkey

import (
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

const usual, withBech32m = "g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq", "g1u7y667z64x2h7vc6fmpcprgey4ck233jgj7f8z"

func TestItAgreesWithTheVM(t *testing.T) {
	for _, spelling := range []string{usual, withBech32m, strings.ToUpper(usual), strings.ToUpper(withBech32m)} {
		uassert.Equal(t, usual, MustParse(spelling))
		for at := range spelling {
			for _, put := range []string{"", "q", "Q", "1", "b", " ", "\xf1", "qq"} {
				text := spelling[:at] + put + spelling[at+1:]
				_, err := Parse(text)
				uassert.Equal(t, address(text).IsValid(), err == nil, text)
			}
		}
	}
}

func TestMustParsePanicsWithTheError(cur realm, t *testing.T) {
	uassert.PanicsContains(t, cur, ErrBadAddress.Error(), func() { MustParse("alice") })
}
