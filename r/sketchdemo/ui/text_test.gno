package ui

import (
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestAsText(t *testing.T) {
	for key, want := range map[string]string{
		"[a](b)":                      `\[a\]\(b\)`,
		"$x$ @me":                     "&#36;x&#36; &#64;me",
		"a\u200db":                    "a`[invisible U+200D]`b",
		"a\U000e0067":                 "a`[invisible U+E0067]`",
		"a\u3164":                     "a`[invisible U+3164]`",
		"\u3000a":                     "`[wide space U+3000]`a",
		"a\u00a0b":                    "a`[odd space U+00A0]`b",
		"a\n\tb":                      "a`[line break U+000A][tab]`b",
		" a` ":                        "`[space]`a\\``[space]`",
		"a  b":                        "a `[space]`b",
		"\xff$\xef\xbf":               "`[byte FF]`&#36;`[byte EF][byte BF]`",
		"\u200d\u200d👩x":              "`[invisible U+200D]`\u200d👩x",
		strings.Repeat("\t", 9) + "é": "`" + strings.Repeat("[tab]", 8) + "[the rest, as in a URL: %09%C3%A9]`",
	} {
		uassert.Equal(t, want, Text(key))
	}
}

func TestPlainTextStaysWhole(t *testing.T) {
	for _, key := range []string{
		"plain é", "👩\u200d💻", "می\u200cروم", "山田\u3000太郎", "\U0001fae9", "\ufffd",
		strings.Repeat("語", 42), strings.Repeat("🇯🇵", 16), strings.Repeat("क्षि", 10),
	} {
		uassert.Equal(t, key, Text(key))
	}
}
