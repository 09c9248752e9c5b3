package bench

import (
	"fmt"
	"strings"

	"gnosketch/internal/gnopkg"
)

// addrkeyLine measures what respelling an address adds to a transaction.
func (l Bench) addrkeyLine(tables Tables) {
	const usual, withBech32m = "g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq", "g1u7y667z64x2h7vc6fmpcprgey4ck233jgj7f8z"
	realm := func(name, imports, body string) func(who string) int64 {
		path := "gno.land/r/bench/" + name
		l.Deploy(gnopkg.Inline(path, fmt.Sprintf("package %s\n%s\nvar n int\nfunc Call(cur realm, who string) string { n++; %s }", name, imports, body)))
		l.MustCall(path, "Call", usual) // the first write changes the realm's size
		return func(who string) int64 { return l.MustCall(path, "Call", who).Gas }
	}
	bare := realm("astyped", "", "return who")(usual)
	parsed := realm("parsed", ours("addrkey"), "return x.MustParse(who)")
	decoded := realm("decoded", `import "crypto/bech32"`, "p, d, _ := bech32.Decode(who); who, _ = bech32.Encode(p, d); return who")
	tables["addrkey"] = fmt.Sprintf("`MustParse` adds %s million gas to a transaction for an address in the usual spelling, and up to %s million for\n"+
		"another. Respelling with gno's `crypto/bech32` adds %s million.\n",
		millions(parsed(usual)-bare), millions(parsed(strings.ToUpper(withBech32m))-bare), millions(decoded(usual)-bare))
}
