package sketchdemo

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"gno.land/p/moul/mdtable/v0"
	"gno.land/p/nt/markdown/sanitize/v0"
)

// asText returns markdown that shows a user's key and does nothing else, cut
// after about limit bytes. A key with characters that would not show is quoted.
func asText(key string, limit int) string {
	more := ""
	cut := func(s string) string {
		if len(s) <= limit {
			return s
		}
		end := limit
		for end > limit-utf8.UTFMax && !utf8.RuneStart(s[end]) {
			end--
		}
		more = "…"
		return s[:end]
	}
	key = cut(key)
	last := ' ' // so that a space at the start counts as a second one
	for _, r := range key + " " {
		if r == utf8.RuneError || !strconv.IsPrint(r) || r == ' ' && last == ' ' {
			key = strings.ReplaceAll(cut(strconv.Quote(key)), "  ", ` \x20`)
			break
		}
		last = r
	}

	// A pipe would end a table's cell. gnoweb also finds math after $, a mention at
	// @ or g1, and a link at a colon.
	text, shown := sanitize.InlineText(key), ""
	from := 0
	for i, b := range []byte(text) {
		if b == '|' || b == '$' || b == '@' || b == ':' || b == '1' && i > 0 && text[i-1] == 'g' {
			shown, from = shown+text[from:i]+"&#"+strconv.Itoa(int(b))+";", i+1
		}
	}
	return shown + text[from:] + more
}

// commas returns n, which is not negative, with its thousands marked.
func commas(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// decimal returns a number of thousandths to two places.
func decimal(thousandths int64) string {
	hundredths := int(thousandths+5) / 10
	return commas(hundredths/100) + "." + strconv.Itoa(100 + hundredths%100)[1:]
}

func percent(share float64) string {
	if share > 0 && share < 0.0001 {
		return "under 0.01%"
	}
	return decimal(int64(share*100_000)) + "%"
}

func describe(c cell) string {
	return "Row " + strconv.Itoa(c.row) + ", column " + strconv.Itoa(c.column) + " holds " + commas(int(c.counter))
}

// keyTable is table for cells that come from asText. mdtable would search them
// for pipes again, which for long keys is a third of a page's gas. Give it few
// columns: on a phone, gnoweb breaks the numbers in a narrow one.
func keyTable(headers []string, rows [][]string) string {
	text := mdtable.Table{Headers: headers}.String()
	for _, row := range rows {
		text += "| " + strings.Join(row, " | ") + " |\n"
	}
	return text + "\n"
}

func table(headers []string, rows [][]string) string {
	return mdtable.Table{Headers: headers, Rows: rows}.String() + "\n"
}
