package keyfile

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func decimals(n int) *int { return &n }

func TestCountsAreReadExactly(t *testing.T) {
	for _, c := range []struct {
		cell     string
		decimals *int
		want     int64
	}{
		{"9223372036854775807", nil, math.MaxInt64}, {"9007199254740993.0", nil, 1<<53 + 1}, {"7.0000", nil, 7}, {"2.00", nil, 2}, {"1234.000", nil, 1234},
		{"5.000", decimals(0), 5}, {"12.5", decimals(6), 12_500_000}, {"1.001", decimals(6), 1_001_000}, {"3", decimals(6), 3_000_000},
		{".25", decimals(2), 25}, {"0.29", decimals(2), 29}, {"12.3456789", decimals(6), 12_345_678}, {"1.5E-05", decimals(6), 15},
		{"9223372036854.775807", decimals(6), math.MaxInt64}, {"9.000000000000000001", decimals(MaxDecimals), 9e18 + 1},
	} {
		counts, err := countsOf("who,n\nann,"+c.cell, Options{Column: "who", CountColumn: "n", Counts: Exact, Decimals: c.decimals})
		assert.NoError(t, err, c.cell)
		assert.Equal(t, c.want, counts["ann"], c.cell)
	}
}

func TestADoubtfulCountIsRefused(t *testing.T) {
	for _, c := range []struct {
		cell     string
		decimals *int
		want     string
	}{
		{"12.5", nil, `t.csv:2: the count "12.5" has a fraction; give -decimals`},
		{"5.000", nil, "may mark thousands"}, {"1.234", nil, "may mark thousands"},
		{`"1,234"`, nil, "has a comma"}, {`"12,5"`, decimals(6), "has a comma"},
		{"1.23457E+11", nil, "may have been rounded"}, {"1.2E3", decimals(6), "may have been rounded"},
		{"9223372036854775808", nil, "the limit is 9223372036854775807"}, {"9223372036854.775808", decimals(6), "is too large"},
		{"-4", nil, "is not a number from 0 up"}, {"-0.5", decimals(6), "is not a number"}, {"many", nil, "is not a number"}, {"", nil, "is not a number"},
		{"1/2", decimals(6), "is not a number"}, {"0x10", nil, "is not a number"}, {"1.234.567", decimals(0), "is not a number"},
		{"1e-99999999", decimals(6), "is not a number"}, {strings.Repeat("9", 100_000), nil, "is not a number"},
	} {
		_, err := countsOf("who,n\nann,"+c.cell, Options{Column: "who", CountColumn: "n", Counts: Exact, Decimals: c.decimals})
		assert.ErrorContains(t, err, c.want)
	}
	_, err := countsOf("who\nann", Options{Column: "who", Decimals: decimals(6)})
	assert.ErrorContains(t, err, "give -count-column too")
}

func TestAPointAmongSemicolonsNeedsTheUsersWord(t *testing.T) {
	const text = "who;n\nann;1.500\n"
	options := Options{Column: "who", CountColumn: "n", Decimals: decimals(6)}
	_, err := countsOf(text, options)
	require.ErrorContains(t, err, "if 1.500 means one and a half here, give -separator ';' too")
	options.Separator = ';'
	counts, err := countsOf(text, options)
	require.NoError(t, err)
	require.Equal(t, int64(1_500_000), counts["ann"])
}

func TestNotesSumWhatWasLeftOut(t *testing.T) {
	_, notes, err := scanned("who,n\nann,1.239\n,800.5\nbo,0.004\n,27.501\n,see above\n", Options{Column: "who", CountColumn: "n", Decimals: decimals(2)})
	require.NoError(t, err)
	require.Equal(t, []string{
		"t.CSV:2: dropped the digits of this count that lie past -decimals (such lines in all: 2; what was left out comes to 0.013)",
		"t.CSV:3: passed over this row, whose key is empty (such lines in all: 2; what was left out comes to 828.001)",
		"t.CSV:4: passed over this row, whose count is 0 (such lines in all: 1)",
		"t.CSV:6: passed over this row, whose key is empty and whose count cannot be read (such lines in all: 1)",
	}, notes)
}

func TestCellsOutOfLineYieldNoAmount(t *testing.T) {
	byName, byNumber := Options{Column: "who", CountColumn: "n"}, Options{Column: "1", CountColumn: "2", NoHeader: true}
	for text, options := range map[string]Options{
		"A,900\nB,2,500\nC,20,000\n":       byNumber,
		"B,2,500\nC,20,000\n":              byNumber,
		"A,+1,000 GNOT\n":                  byNumber,
		"A,1,00,000\n":                     byNumber,
		"A,12,5\nB,2,75\n":                 {Column: "1", CountColumn: "2", NoHeader: true, Decimals: decimals(6)},
		"A,900,\nB,2,500\n":                byNumber,
		"A,9\nB,2,5\nC,20,25\n":            byNumber,
		"B,2,5\nC,20,25\nA,9\n":            byNumber,
		"who,n\nB,2,500\n":                 byName,
		"who,n,\nA,900,\nB,2,500\n":        byName,
		"who,n,why\nB,2,500,\n":            byName,
		"who,n,why\nA,900\nB,2,500\n":      byName,
		"who,n,why\nA,9,\nB,2,5,\n":        byName,
		"who,fee,n,why\nA,1,9,x\nB,20,7\n": byName,
	} {
		_, err := countsOf(text, options)
		assert.ErrorContains(t, err, "mark for thousands", text)
	}
	for _, text := range []string{"who,n,rank\nA,2,500\n", "who,n\nA,2,\n", "who,n,\nA,2\n", "who,n,\nA,2,paid\n"} {
		counts, err := countsOf(text, byName)
		assert.NoError(t, err, text)
		assert.Equal(t, map[string]int64{"A": 2}, counts, text)
	}
}

func TestTheSumOfTheCountsCanPass64Bits(t *testing.T) {
	var summary Summary
	for _, key := range []string{alice, "ann", bob} {
		summary.Add(Arrival{Key: key, Count: math.MaxInt64})
	}
	require.Contains(t, summary.String(), "whose counts come to 27,670,116,110,564,327,421")
	require.Equal(t, int64(2), summary.Addresses)
}
