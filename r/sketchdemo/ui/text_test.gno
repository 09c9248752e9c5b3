package ui

import (
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestAsText(t *testing.T) {
	for key, want := range map[string]string{
		"plain é":        "plain é",
		"[a](b)":         `\[a\]\(b\)`,
		"$x$ @me":        "&#36;x&#36; &#64;me",
		"👩\u200d💻":       "👩&#8205;💻",
		"می\u200cروم":    "می&#8204;روم",
		"山田\u3000太郎":     "山田\u3000太郎",
		"\U0001fae9":     "\U0001fae9",
		"a\u200db":       "`\"a\\u200db\"`",
		"a\U000e0067":    "`\"a\\U000e0067\"`",
		"\u3000a":        "`\"\\u3000a\"`",
		"a\nb":           "`\"a\\nb\"`",
		" a`":            "`\" a\\x60\"`",
		"a  b":           "`\"a \\x20b\"`",
		"\xff":           "`\"\\xff\"`",
		"\u200d\u200d👩x": "`\"\\u200d\\u200d👩x\"`",
	} {
		uassert.Equal(t, want, Text(key))
	}
}

func TestLongKeysStayApart(t *testing.T) {
	shown, long := map[string]bool{}, strings.Repeat("é", 60)
	for at := 0; at <= len(long); at += 2 {
		text := ShortText(long[:at] + "x" + long[at:])
		uassert.False(t, shown[text] || strings.Contains(text, "`"), text)
		shown[text] = true
	}
}
