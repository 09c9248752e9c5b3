package sketchdemo

import (
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestAsText(t *testing.T) {
	for key, want := range map[string]string{
		"plain é":      "plain é",
		"[a](b)":       `\[a\]\(b\)`,
		"$x$ @me":      "&#36;x&#36; &#64;me",
		"a\nb":         `"a\\nb"`,
		" a":           `" a"`,
		"a\u200b":      `"a\\u200b"`,
		"\xff":         `"\\xff"`,
		"\xff\xff\xff": `"\\xff\\xff\\…`,
		"123456789é12": "123456789…",
	} {
		uassert.Equal(t, want, asText(key, 10))
	}
}

func TestNumbers(t *testing.T) {
	uassert.Equal(t, "999 1,000 1,234,567", commas(999)+" "+commas(1000)+" "+commas(1234567))
	uassert.Equal(t, "0.00 0.05 1,000.00", decimal(4)+" "+decimal(45)+" "+decimal(999_999))
	for typed, want := range map[string]int{"1,000": 1000, "1000": 1000, "1,5": 0, "1.5": 0, "0": 0, "x": 0, "99999999999999999999": 0} {
		n, complaint := wholeNumber("number", typed, 1, 5000)
		uassert.True(t, complaint == "" && n == want || complaint != "" && want == 0, typed)
	}
}
