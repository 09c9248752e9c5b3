package keyfile

import (
	"regexp"
	"slices"
	"strings"
)

// sign shows that a file is not what it is being read as. It holds if the opening
// lines together match all, and over half of them each match most, so one odd
// key further down stops nothing. An empty pattern matches anything.
type sign struct{ all, most, what, remedy string }

const (
	useJQ     = "pick the keys out with a tool such as jq -r"
	useColumn = "choose the keys with -column"
	orLines   = ". If every line is a key as it stands, and none is a comment, give -format lines"

	phrase = `([^\t,;]|[,;] )*` // text that does not look like several cells
	amount = `[-+$€£]?\d[\d.,_]*( ?\pL{3,}|%)?`
)

// tableSigns hold for a CSV file as well as for a list.
var tableSigns = []sign{
	{`(?i)^<(!doctype|!--|\?xml|html|head|body)`, ``, "a web page or XML", "fetch the list itself, which may be behind a link named Raw"},
	{`^(\x1f\x{fffd}\x08|PK\x03\x04)`, ``, "an archive or a workbook", "unpack it, name it *.gz if it is gzip, or save it as CSV"},
	{`(?m)\A((#|//|/?\*).*\n)*(\[\s*)?\{\s*("|$)`, ``, "JSON records", useJQ},
	{`(?m)^\[\s*("|$)`, ``, "a JSON array", "give -format json, with nothing above the array"},
}

// pairSigns hold for a single column too. A bare colon is left to keys such as post:17.
var pairSigns = []sign{
	{``, `(?i)^g1\w{38}=\d+ ?[a-z/]`, "gno's balances", "give -format balances, and no -column"},
	{``, `^(` + phrase + `[^,;\t\pZ]\pZ+|[^\t,;?/]+[=|]|(?i:g1)\w{38}:)` + amount + `$|^\d+[.)]?\pZ+` + phrase + `$`,
		"keys with numbers", "put a tab between each key and its number, and " + useColumn + orLines},
}

var listSigns = slices.Concat(tableSigns, pairSigns, []sign{
	{``, `^((\d+\.){3}\d+|::1?)\s+\S*\pL`, "a hosts file", "give -format hosts to read the names in it" + orLines},
	{``, `^(\|\||@@|! |\[Adblock|(address|server|local)=/)`, "rules for an ad blocker", "fetch the list as plain names or as a hosts file" + orLines},
	{``, `^([-*•] |\|.*\|$)`, "YAML or markdown", "remove the marks around the keys" + orLines},
	{``, `^("[^"]*"|'[^']*'),?$`, "quoted lines", "remove the quotes" + orLines},
	// In a phrase a space follows a comma, and a URL can have commas of its own.
	{``, `^([^:]|:[^/])*([,;](\S|$)| ; )|[,;] *` + amount + `$|^\d+[,;]`, "columns", useColumn + ", or if every cell is a key put one on each line" + orLines},
	{`^[\pL_ ]+[,;]\pL`, `[,;]\S`, "columns", useColumn + orLines},
})

// checkSigns returns an error for the first sign that a file's opening lines show.
func (s *scanner) checkSigns(opening []line, signs []sign) error {
	var text strings.Builder
	for _, l := range opening {
		text.WriteString(l.text + "\n")
	}
	for _, sign := range signs {
		most, at := regexp.MustCompile(sign.most), regexp.MustCompile(sign.all).FindStringIndex(text.String())
		matches := slices.DeleteFunc(slices.Clone(opening), func(l line) bool { return !most.MatchString(l.text) })
		if 2*len(matches) > len(opening) && at != nil {
			shown := matches[strings.Count(text.String()[:at[0]], "\n")]
			return s.errorAt(shown.number, "this looks like %s (%s); %s", sign.what, Quote(shown.text), sign.remedy)
		}
	}
	return nil
}
