package site

import (
	"strconv"
	"strings"

	"gno.land/p/moul/md/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
)

const (
	maxWords   = 60
	maxTextLen = 500

	leastWidth, mostWidth = 4, 16
	leastDepth, mostDepth = 1, 4
)

func renderPlayground(q ui.Query) string {
	text := q.Line("words", "the cat sat on the mat and the dog sat on the cat")
	typedWidth, typedDepth := q.Line("width", "4"), q.Line("depth", "2")
	words, badText := wordsOf(text)
	width, badWidth := ui.WholeNumber("the width", typedWidth, leastWidth, mostWidth)
	depth, badDepth := ui.WholeNumber("the depth", typedDepth, leastDepth, mostDepth)
	complaints := badText + badWidth + badDepth

	page := md.H1("Playground") +
		md.Paragraph("This count-min sketch is so small that you can watch it err. Its depth is the number of rows, "+
			"and its width is the number of counters in each. It needs no wallet and stores nothing.") + complaints +
		q.Form("playground", ui.Field{"words", "Words", text},
			ui.Field{"width", "Width, 4 to 16", typedWidth}, ui.Field{"depth", "Depth, 1 to 4", typedDepth})
	if complaints != "" {
		return page
	}

	outcomes, labels := experiment(words, width, depth), map[string]string{}
	for _, o := range outcomes {
		labels[o.word] = label(o.word)
	}
	return page + overcounted(outcomes, labels, width > leastWidth || depth > leastDepth) + countedExactly(outcomes, labels) +
		md.H2("The counters") + counterColumns(outcomes, labels, width, depth) + experimentLinks(text, width, depth)
}

// wordsOf splits a text that is within the limits, and complains of any other.
func wordsOf(text string) (words []string, complaint string) {
	size := ui.Commas(len(text)) + " bytes"
	if len(text) <= maxTextLen {
		if words = strings.Fields(text); len(words) <= maxWords {
			return words, ""
		}
		size = ui.Commas(len(words)) + " words"
	}
	return nil, ui.Problem("Shorten the text", "The playground takes "+ui.Commas(maxWords)+" words in "+ui.Commas(maxTextLen)+
		" bytes. The form below has "+size+".")
}

func label(word string) string {
	text := "“" + ui.Text(word) + "”"
	if len([]rune(word)) < len(word) {
		text += "&lrm;" // or a word in Arabic or Hebrew would swap places with what follows it
	}
	return text
}

// overcounted names, for each word whose estimate is too high, its company in every row.
func overcounted(outcomes []outcome, labels map[string]string, canShrink bool) string {
	var items []string
	for _, o := range outcomes {
		if o.estimate == o.exact {
			continue
		}
		item := labels[o.word] + " came " + ui.Times(o.exact, o.exact) + ", but its estimate is " + md.Bold(ui.Commas(int(o.estimate))) + "."
		for _, c := range o.cells {
			item += " In row " + strconv.Itoa(c.row) + " it shares a total of " + ui.Commas(int(c.counter)) + " with " + labelList(c.keys, o.word, 4, labels) + "."
		}
		items = append(items, item)
	}
	if items != nil {
		return md.H2("Estimates that are too high") +
			md.Paragraph("An estimate is the least of a word's counters, so it is too high only if the word has company in every row.") + ui.Bullets(items...)
	}
	advice := "Try more words."
	if canShrink {
		advice = "Try more words, or a smaller sketch."
	}
	return md.H2("No estimate is too high") + md.Paragraph("Each word has a counter to itself in some row. "+advice)
}

func countedExactly(outcomes []outcome, labels map[string]string) string {
	var items []string
	for _, o := range outcomes {
		if o.estimate == o.exact {
			items = append(items, labels[o.word]+" came "+ui.Times(o.exact, o.exact)+".")
		}
	}
	if items == nil {
		return ""
	}
	return md.H2("Estimates that are exact") + ui.Bullets(items...)
}

// counterColumns lists each row's counters, with the words that raised them.
func counterColumns(outcomes []outcome, labels map[string]string, width, depth int) string {
	lists := make([]string, depth)
	for r := range lists {
		contents := make([]string, width)
		for _, o := range outcomes {
			if c := o.cells[r]; c.keys[0] == o.word {
				contents[c.column] = md.Bold(ui.Commas(int(c.counter))) + " from " + labelList(c.keys, "", maxWords, labels)
			}
		}
		for column, content := range contents {
			if content == "" {
				content = "0"
			}
			contents[column] = "Column " + strconv.Itoa(column) + " holds " + content
		}
		lists[r] = md.H3("Row "+strconv.Itoa(r)) + ui.Bullets(contents...)
	}
	return md.ColumnsN(lists, 2, false) + "\n"
}

// labelList names about few of words, other than except, and counts the rest.
func labelList(words []string, except string, few int, labels map[string]string) string {
	names, rest := make([]string, 0, few+1), len(words)
	if except != "" {
		rest--
	}
	for _, word := range words {
		if word == except {
			continue
		}
		if len(names) == few && rest > 1 {
			names = append(names, strconv.Itoa(rest)+" more")
			break
		}
		names, rest = append(names, labels[word]), rest-1
	}
	return ui.Series(names)
}

func experimentLinks(text string, width, depth int) string {
	sameWords := "playground?words=" + ui.EscapeBytes(text, "%")
	link := func(label string, width, depth int) string {
		return ui.PageLink(label, sameWords+"&width="+strconv.Itoa(width)+"&depth="+strconv.Itoa(depth))
	}
	links := link("A link to this experiment", width, depth)
	if width < mostWidth || depth < mostDepth {
		links += " · " + link("The same words in the largest sketch", mostWidth, mostDepth)
	}
	return md.Paragraph(links)
}
