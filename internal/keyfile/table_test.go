package keyfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// scanned returns each key of a .csv file as key@height, and the notes.
func scanned(text string, options Options) (keys, notes []string, err error) {
	options.Note = func(note string) { notes = append(notes, note) }
	err = Scan("t.CSV", strings.NewReader(text), options)(func(a Arrival) {
		keys = append(keys, fmt.Sprint(a.Key, "@", a.Height))
	})
	return keys, notes, err
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const clean = "why,who,height\nspam,\"Doe, J\",7\n,\"5\"\" nail\",2100\n"
	for name, text := range map[string]string{
		"clean":           clean,
		"CRLF and a mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"semicolons":      "why;who;height\na,b,c,d;Doe, J;7\na,b,c,d,e;\"5\"\" nail\";2100",
		"tabs":            "why\twho\theight\n\tDoe, J\t7\n\t\"5\"\" nail\"\t2100\n",
		"spaces and case": "Why, WHO , Height\nspam, \"Doe, J\", 7\n  \n, \"5\"\" nail\", 2100 \n",
		"a title":         "Who\nExported,2026-01-05\n\n" + clean,
		"a padded title":  "2026 report,,\n,,\n" + clean + ",,\n,,\n",
		"wide remarks":    "# Made on May 1, 2026, at noon\n" + clean,
		"a sep line":      "sep=,\n" + clean,
		"a cell of lines": strings.Replace(clean, "spam", "\"two\nlines\"", 1),
		"a last comma":    strings.ReplaceAll(clean, "\n", ",\n"),
		"joined files":    strings.Replace(clean, "7\n", "7\n\ufeffwhy,who,height\n", 1),
		"floats":          strings.NewReplacer("7", "7.0", "2100", "2.1E+03").Replace(clean),
	} {
		for _, options := range []Options{{Column: "who", HeightColumn: "height"}, {Column: "2", HeightColumn: "3"}} {
			if name == "joined files" && options.Column == "2" {
				options.HeightColumn = "height"
			}
			keys, _, err := scanned(text, options)
			assert.NoError(t, err, name)
			assert.Equal(t, []string{"Doe, J@7", `5" nail@2100`}, keys, name)
		}
	}
}

func TestWhetherTheFirstRowIsAKey(t *testing.T) {
	for text, want := range map[string]string{
		"call\t3\nme\t3\n":                   "call@0 me@0",
		"g1aa,spam\ng1bb,scam\n":             "g1aa@0 g1bb@0",
		"ann,spam\nbo,scam\ncy,spam\n":       "ann@0 bo@0 cy@0",
		"address,reason\ng1aa,spam\ng1b,x\n": "g1aa@0 g1b@0",
		"address\ng1a;a\ng1b\ng1c\n":         "g1a;a@0 g1b@0 g1c@0",
	} {
		keys, notes, err := scanned(text, Options{Column: "1"})
		require.NoError(t, err, text)
		assert.Equal(t, want, strings.Join(keys, " "))
		assert.Equal(t, strings.HasPrefix(text, "address"), len(notes) == 1, "a header is passed over with a note: %q", text)
	}

	const words = "ann,spam\nbob,scam\n"
	_, _, err := scanned(words, Options{Column: "1"})
	require.ErrorContains(t, err, `t.CSV:1: cannot tell whether this row (1 "ann", 2 "spam") holds a key`)
	keys, _, err := scanned(words, Options{Column: "1", NoHeader: true})
	require.NoError(t, err)
	require.Equal(t, []string{"ann@0", "bob@0"}, keys)
}

func TestRowsWithoutAKeyAreCounted(t *testing.T) {
	keys, notes, err := scanned("who,why\nann,a\n,b\n,\n,c\n", Options{Column: "who"})
	require.NoError(t, err)
	require.Equal(t, []string{"ann@0"}, keys)
	require.Equal(t, []string{"t.CSV:3: passed over this row, whose key is empty; such rows in all: 2"}, notes)
}

func TestAFullRowNamedTotalIsPointedOut(t *testing.T) {
	keys, notes, err := scanned("who,n\nann,1\nTotal,1\n", Options{Column: "who"})
	require.NoError(t, err)
	require.Equal(t, []string{"ann@0", "Total@0"}, keys)
	require.Equal(t, []string{`t.CSV:3: took "Total" as a key; if this row holds totals, delete it`}, notes)
}

func TestTableErrorsNameTheCause(t *testing.T) {
	who, timed := Options{Column: "who"}, Options{Column: "who", HeightColumn: "at"}
	for _, c := range []struct {
		text    string
		options Options
		want    string
	}{
		{"Title\nwho;why\nann;spam\n", Options{}, `-column NUMBER; line 2 has the columns 1 "who", 2 "why"`},
		{"name;why\x1b\nann;spam\n", who, `no column "who"; line 1 has the columns 1 "name", 2 "why\x1b"`},
		{"ann,1\nbob,2\n", Options{Column: "3"}, `no column "3"`},
		{"ann,1\nbob,2\n", Options{Column: "0"}, `no column "0"`},
		{"ann,n/a\nbob,2\nann,3\n", Options{Column: "1"}, "cannot tell whether"},
		{"user1,n/a\nuser22,2\n", Options{Column: "1"}, "cannot tell whether"},
		{"shop,2025\nacme,5\nbolt,7\n", Options{Column: "1"}, `cannot tell whether this row (1 "shop", 2 "2025")`},
		{"tag\ngo\ntag\n", Options{Column: "1"}, "cannot tell whether this row"},
		{"who\nann\nwho\nbo\n", who, `t.CSV:3: cannot tell whether "who" is a key or the header again`},
		{"ann;1,5\nbo;2,5\n", Options{Column: "1", NoHeader: true}, "whether commas or semicolons"},
		{"word,class\nran,verb\nwho,pronoun\nfox,noun\n", who, `no column "who"; line 1 has the columns 1 "word", 2 "class"`},
		{"word\n\nran\n\nwho\n\nfox\n", who, `no column "who"`},
		{"word\nran\nwho\nfox\n", who, `no column "who"`},
		{"<html>\n<p>Moved</p>\n", Options{Column: "1", NoHeader: true}, "looks like a web page"},
		{"who,why\nann,spam\n", timed, `no column "at"`},
		{"who,WHO\nann,bob\n", who, "more than one column"},
		{"", who, "has no keys"},
		{",,\n", who, "has no keys"},
		{"who,why\n", who, "has no keys"},
		{"why,who\nspam, mostly,ann\n", who, "t.CSV:2: the row has 3 cells and the table 2"},
		{"who,why\nann,spam\nMade by Export 2\n", who, "t.CSV:3: the row has only 1 of"},
		{"who,why,n\nann,spam,1\nTotal,,1\n", who, "t.CSV:3: the last row looks like totals"},
		{"who,why\nann,\"spam\nbob,scam\n", who, `t.CSV:2: extraneous or missing "`},
		{"who,why\n\"a\nb\",spam\n", who, `t.CSV:2: the key has the control character '\n'`},
		{"who\na\n" + strings.Repeat("k", 1<<20), who, "t.CSV:3: the line is too long"},
		{"who;at\nann;21.000\n", timed, `t.CSV:2: the height "21.000" is not a whole number`},
		{"who,at\nann,-1\n", timed, `the height "-1"`},
		{"who,at\nann,\n", timed, `the height ""`},
		{"who,at\nann,9\nbob,8\n", timed, "t.CSV:3: the height 8 comes after 9"},
	} {
		_, _, err := scanned(c.text, c.options)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestTheHeaderIsFoundUnderItsTitle(t *testing.T) {
	for _, text := range []string{
		"Guests\nMay 2026\n\nwho\nann\nbo\n",
		"# Guests\nwho\nann\nbo\n",
		"Guests;\n;\nwho;why\nann;\nbo;\n",
		"Guests,2026\nwho,why,n\nann,late,\nbo,late,\n",
		",who,why\n0,ann,late\n1,bo,late\n",
		"who,\nann,late\nbo,late\n",
		"who\n\nann\n\nbo\n",
	} {
		keys, _, err := scanned(text, Options{Column: "who"})
		assert.NoError(t, err, text)
		assert.Equal(t, []string{"ann@0", "bo@0"}, keys, text)
	}
}

func TestARowWithAHeightIsNoHeader(t *testing.T) {
	keys, _, err := scanned("7,ann\n9,bo\n", Options{Column: "2", HeightColumn: "1"})
	require.NoError(t, err)
	require.Equal(t, []string{"ann@7", "bo@9"}, keys)
}

func TestCounts(t *testing.T) {
	var notes []string
	options := Options{Column: "who", CountColumn: "n", Note: func(note string) { notes = append(notes, note) }}
	stream, err := Keep(Scan("t.csv", strings.NewReader("who;n\nann;3\nbo;0\nwho;2.0\nann;1.2E+03\n"), options))
	require.NoError(t, err)
	defer stream.Close()
	require.Equal(t, map[string]int64{"ann": 1203, "who": 2}, stream.Counts)
	require.Equal(t, []string{"t.csv:3: passed over this row, whose count is 0; such rows in all: 1"}, notes)

	var summary Summary
	require.NoError(t, stream.Each(summary.Add))
	require.Equal(t, `Keys read: 3 ("ann", "who", "ann"), whose counts come to 1,205`, summary.String())

	for rows, want := range map[string]string{
		"ann;1.234":                     `t.CSV:2: the count "1.234" is not a whole number from 0 up, in plain digits with no mark for thousands`,
		"ann;1,234":                     `the count "1,234" is not`,
		"ann;1.000":                     `the count "1.000" is not`,
		"ann;2.5":                       `the count "2.5" is not`,
		"ann;-4":                        `the count "-4" is not`,
		"ann;many":                      `the count "many" is not`,
		"ann;":                          `the count "" is not`,
		"ann;99999999999999999999":      "is too large",
		"ann;1e999":                     "is too large",
		"ann;1\nbo;9223372036854775807": "t.CSV:3: the counts come to more than the limit of 1,000,000,000,000,000",
		"ann;1000000000000000\nbo;1":    "t.CSV:3: the counts come to more than",
		"ann;2\nbo;3\nTotal;5":          "t.CSV:4: the last row looks like totals",
		"ann;0":                         "has no keys",
	} {
		_, _, err := scanned("who;n\n"+rows, options)
		assert.ErrorContains(t, err, want)
	}
}
