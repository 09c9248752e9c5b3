package keyfile

import (
	"regexp"
	"slices"
)

// sign shows, in a file's opening lines, that the file is not what it is being read as.
type sign struct {
	what    string
	example string // of a whole file
	find    finder
	remedy  string
}

const (
	useJQ        = "pick the keys out with a tool such as jq -r"
	useColumn    = "choose the keys with -column"
	useSeparator = "name the character between them, as in -separator ' ' or -separator '=', and " + useColumn
	orLines      = ". If every line is a key as it stands, and none is a comment, give -format lines"
)

// formSigns hold for a table as well as for a list.
var formSigns = []sign{
	{"a web page or XML", "<!DOCTYPE html>\n<p>", firstLine(markup), "fetch the list itself, which may be behind a link named Raw"},
	{"an archive", "\x1f\x8b\x08", firstLine(gzipStart), "name it *.gz, or unpack it"},
	{"an archive or a workbook", "PK\x03\x04", firstLine(zipStart), "unpack it, or save it as CSV"},
	{"JSON records", `{"site": "x.test"}`, firstLine(jsonObject), useJQ},
	{"a JSON array", "Sites:\n[\n\"x.test\"\n]", anyLine(jsonArray), "give -format json, with nothing above the array"},
}

// pairSigns hold for a table of one column too. A bare colon is left to keys such as post:17.
var pairSigns = []sign{
	{"gno's balances", "g1jg8mtutu9khhfwc4nxmuhcpftf0pajdhfvsqf5=100ugnot", mostLines(balanceLine), "give -format balances, and no -column"},
	{"keys with numbers", "ann 100\nbo=7\n3. cy", mostLines(keySpaceAmount, keySignAmount, numberSpaceKey), useSeparator + orLines},
}

var listSigns = slices.Concat(formSigns, pairSigns, []sign{
	{"a hosts file", "0.0.0.0 x.test", mostLines(hostsLine), "give -format hosts to read the names in it" + orLines},
	{"rules for an ad blocker", "! Ads\n||x.test^", mostLines(adblockLine, dnsmasqLine), "fetch the list as plain names or as a hosts file" + orLines},
	{"YAML or markdown", "- x.test\n| y.test |", mostLines(bulletLine, tableLine), "remove the marks around the keys" + orLines},
	{"quoted lines", "\"x.test\",\n'y.test'", mostLines(quotedLine), "remove the quotes" + orLines},
	{
		"columns", "ann,spam\nbo ; scam\ncy, 100\n100, di", mostLines(tightCells, spacedCells, keyCommaAmount, numberCommaKey),
		useColumn + ", or if every cell is a key put one on each line" + orLines,
	},
	{"columns under a header", "link,why\nhttps://x.test/,spam", both(firstLine(headerLine), mostLines(anyCells)), useColumn + orLines},
})

// Parts of the patterns below.
const (
	phrase = `([^\t,;]|[,;] )*`                 // Doe, Jane
	amount = `[-+$€£]?\d[\d.,_]*( ?\pL{3,}|%)?` // 1,000.5, or 5 GNOT
	notURL = `([^:]|:[^/])*`                    // a URL can have commas of its own
)

// Each pattern is for one shape of line, as in its comment.
var (
	markup      = regexp.MustCompile(`(?i)^<(!doctype|!--|\?xml|html|head|body)`) // <html>
	gzipStart   = regexp.MustCompile(`^\x1f\x{fffd}\x08`)                         // its second byte is not UTF-8
	zipStart    = regexp.MustCompile(`^PK\x03\x04`)                               // which an .xlsx file is too
	jsonObject  = regexp.MustCompile(`^(\[\s*)?\{\s*("|$)`)                       // {"site":
	jsonArray   = regexp.MustCompile(`^\[\s*("|$)`)                               // ["x.test",
	codeComment = regexp.MustCompile(`^(#|//|/?\*)`)                              // /* Sites

	balanceLine    = regexp.MustCompile(`(?i)^g1\w{38}=\d+ ?[a-z/]`)                    // g1…=100ugnot
	keySpaceAmount = regexp.MustCompile(`^` + phrase + `[^,;\t\pZ]\pZ+` + amount + `$`) // ann 100
	keySignAmount  = regexp.MustCompile(`^[^\t,;?/]+[=|]` + amount + `$`)               // ann=100, but not a URL's ?id=1
	numberSpaceKey = regexp.MustCompile(`^\d+[.)]?\pZ+` + phrase + `$`)                 // 12 ann

	hostsLine   = regexp.MustCompile(`^((\d+\.){3}\d+|::1?)\s+\S*\pL`) // 0.0.0.0 x.test
	adblockLine = regexp.MustCompile(`^(\|\||@@|! |\[Adblock)`)        // ||x.test^
	dnsmasqLine = regexp.MustCompile(`^(address|server|local)=/`)      // address=/x.test/
	bulletLine  = regexp.MustCompile(`^[-*•] `)                        // - x.test
	tableLine   = regexp.MustCompile(`^\|.*\|$`)                       // | x.test |
	quotedLine  = regexp.MustCompile(`^("[^"]*"|'[^']*'),?$`)          // "x.test",

	tightCells     = regexp.MustCompile(`^` + notURL + `[,;](\S|$)`) // ann,spam
	spacedCells    = regexp.MustCompile(`^` + notURL + ` ; `)        // ann ; spam
	keyCommaAmount = regexp.MustCompile(`[,;] *` + amount + `$`)     // ann, 100
	numberCommaKey = regexp.MustCompile(`^\d+[,;]`)                  // 100, ann
	headerLine     = regexp.MustCompile(`^[\pL_ ]+[,;]\pL`)          // link,why
	anyCells       = regexp.MustCompile(`[,;]\S`)                    // https://x.test/,spam
)

// checkSigns returns an error for the first sign that a file's opening lines show.
func (s *scanner) checkSigns(opening []line, signs []sign) error {
	for _, sign := range signs {
		if shown, found := sign.find(opening); found {
			return s.errorAt(shown.number, "this looks like %s (%s); %s", sign.what, Quote(shown.text), sign.remedy)
		}
	}
	return nil
}

// finder returns the line that shows a sign.
type finder func(opening []line) (shown line, found bool)

// firstLine looks at the first line that is not a comment.
func firstLine(pattern *regexp.Regexp) finder {
	return func(opening []line) (line, bool) {
		for _, l := range opening {
			if !codeComment.MatchString(l.text) {
				return l, pattern.MatchString(l.text)
			}
		}
		return line{}, false
	}
}

func anyLine(pattern *regexp.Regexp) finder {
	return func(opening []line) (line, bool) {
		matches := matching(opening, pattern)
		if len(matches) == 0 {
			return line{}, false
		}
		return matches[0], true
	}
}

// mostLines needs over half of the lines to match any of the patterns.
func mostLines(patterns ...*regexp.Regexp) finder {
	return func(opening []line) (line, bool) {
		matches := matching(opening, patterns...)
		if 2*len(matches) <= len(opening) {
			return line{}, false
		}
		return matches[0], true
	}
}

func both(first, second finder) finder {
	return func(opening []line) (line, bool) {
		if _, found := second(opening); !found {
			return line{}, false
		}
		return first(opening)
	}
}

func matching(lines []line, patterns ...*regexp.Regexp) (matches []line) {
	for _, l := range lines {
		if slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(l.text) }) {
			matches = append(matches, l)
		}
	}
	return matches
}
