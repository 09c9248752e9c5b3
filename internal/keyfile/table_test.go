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
	err = Scan("t.CSV", strings.NewReader(text), options)(func(key string, height int64) {
		keys = append(keys, fmt.Sprint(key, "@", height))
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
		"call\t3\nme\t4\n":                   "call@0 me@0",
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
