package keyfile

import (
	"regexp"
	"slices"
)

// sign shows that a file is not what it is being read as. It holds if the first
// line matches first, and over half of the opening lines match most, so one odd
// key further down stops nothing. An empty pattern matches any line.
type sign struct{ first, most, what, remedy string }

const (
	useJQ     = "pick the keys out with a tool such as jq -r"
	useColumn = "choose the keys with -column"
)

// tableSigns hold for a table as well as for a list.
var tableSigns = []sign{
	{`(?i)^<(!doctype|!--|\?xml|html|head|body)`, ``, "a web page or XML", "fetch the list itself, which may be behind a link named Raw"},
	{`^(\x1f\x{fffd}\x08|PK\x03\x04)`, ``, "an archive or a workbook", "unpack it, name it *.gz if it is gzip, or save it as CSV"},
	{`^(\[\s*)?\{\s*("|$)`, ``, "JSON records", useJQ},
	{`^\[\s*("|$)`, ``, "a JSON array", "give -format json"},
}

var listSigns = slices.Concat(tableSigns, []sign{
	{``, `^((\d+\.){3}\d+|::1?)\s+\S*\pL`, "a hosts file", "give -format hosts to read the names in it"},
	{``, `^(\|\||@@|! |\[Adblock|(address|server|local)=/)`, "rules for an ad blocker", "fetch the list as plain names or as a hosts file"},
	{``, `^([-*•] |\|.*\|$)`, "YAML or markdown", "remove the marks around the keys"},
	{``, `^("[^"]*"|'[^']*'),?$`, "quoted lines", "remove the quotes"},
	// In a phrase a space follows a comma, and a URL can have commas of its own.
	{``, `^([^:]|:[^/])*([,;](\S|$)| ; )`, "a table", useColumn},
	{`^[\pL_ ]+[,;]\pL`, `[,;]\S`, "a table", useColumn},
})

// checkSigns returns an error for the first sign that a file's opening lines show.
func (s *scanner) checkSigns(opening []line, signs []sign) error {
	for _, sign := range signs {
		most := regexp.MustCompile(sign.most)
		matches := slices.DeleteFunc(slices.Clone(opening), func(l line) bool { return !most.MatchString(l.text) })
		if 2*len(matches) > len(opening) && regexp.MustCompile(sign.first).MatchString(opening[0].text) {
			return s.errorAt(matches[0].number, "this looks like %s (%s); %s. If each line is a key as it stands, give -format lines",
				sign.what, Quote(matches[0].text), sign.remedy)
		}
	}
	return nil
}
