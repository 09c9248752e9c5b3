package keyfile

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// endless repeats a text, and fails the test once far too much has been read.
type endless struct {
	t    *testing.T
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	require.Less(e.t, e.read, 2*sampleBytes)
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestAnEndlessRecordIsRefusedQuickly(t *testing.T) {
	for _, c := range []struct{ name, start, rest, want string }{
		{"a.csv", "who,why\nann,spam\nbo,\"", "more\n", "a.csv:3: the row that starts here may have a quote that is not closed"},
		{"a.csv", "\"", "more\n", "a.csv:1: the row that starts here"},
		{"a.csv", "who\n", "k", "a.csv:2: the line is too long"},
		{"a.txt", "", "k", "a.txt:1: the line is too long"},
		{"a.json", `["ann", "`, "k", "a.json: item 2: it is over the limit"},
		{"a.json", `["ann", 1`, "1", "a.json: item 2: it is over the limit"},
		{"a.json", `["ann"] "`, "k", "a.json: it is over the limit"},
	} {
		var options Options
		if c.name == "a.csv" {
			options.Column = "who"
		}
		input := io.MultiReader(strings.NewReader(c.start), &endless{t: t, text: c.rest})
		err := Scan(c.name, input, options).Each(func(Arrival) {})
		assert.ErrorContains(t, err, c.want)
		assert.ErrorContains(t, err, "1 MiB")
	}
}

func TestTheLimitIsForEachRow(t *testing.T) {
	long := `"` + strings.Repeat("remark\n", maxLine/8) + `"`
	keys, _, err := scanned("who,why\n"+numbered("ann%d,"+long, 5), Options{Column: "who"})
	require.NoError(t, err)
	require.Len(t, keys, 5)
}
