package ui

import (
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestWholeNumbers(t *testing.T) {
	for want, texts := range map[int][]string{
		50_000:    {"50000", "50,000", "50 000", "50\u202f000", "50_000", "50'000", "50k", "50 K", "0.05M", "0.050 million", "5e4", "+50000", "50000.0", "50,000.00", "50 000.0"},
		1_000_000: {"1.000.000", "10,00,000", "1m", "1,000k"},
		1100:      {"1.1k"},
		1250:      {"1.250k", "1,250.000"},
	} {
		for _, text := range texts {
			n, complaint := WholeNumber("it", text, 1, 1_000_000)
			uassert.Equal(t, want, n, text+complaint)
		}
	}
	for cause, texts := range map[string][]string{
		"is ambiguous":       {"50.000"},
		"not a whole number": {"1.5", "1.2345k", "50,000.50"},
		"out of range":       {"0", "-1", "2m", "99999999999999999999", "inf"},
		"cannot be read":     {"x", "k", "NaN", "5 0", "50 keys", "50,000 keys", "a,b", "1.2.3", "1,5", "1,5k", "0,500", "1,0000", "50.000,00"},
	} {
		for _, text := range texts {
			_, complaint := WholeNumber("it", text, 1, 1_000_000)
			uassert.True(t, strings.Contains(complaint, cause), text+complaint)
		}
	}
}

func TestPercentages(t *testing.T) {
	for text, want := range map[string]string{"0.015": "0.015", "0,5": "0.5", "25 %": "25", "NaN": "", "26": "", "1,2,3": ""} {
		value, complaint := Percentage("it", text, 0.01, 25)
		uassert.True(t, complaint == "" && InFull(value) == want || complaint != "" && want == "", text)
	}
}
