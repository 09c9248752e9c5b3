package sketchdemo

import (
	"net/url"
	"strconv"
	"strings"

	"gno.land/p/jeronimoalbi/mdform/v0"
	"gno.land/p/moul/md/v0"
)

const (
	maxWords   = 60
	maxTextLen = 500
)

func renderPlayground(query map[string][]string) string {
	words := strings.Fields(field(query, "words", "the cat sat on the mat and the dog sat on the cat"))
	text, typedWidth, typedDepth := strings.Join(words, " "), field(query, "width", "4"), field(query, "depth", "2")
	width, complaints := wholeNumber("width", typedWidth, 4, 16)
	depth, complaint := wholeNumber("depth", typedDepth, 1, 4)
	complaints += complaint
	if len(words) > maxWords || len(text) > maxTextLen {
		complaints += problem("Check the words", "The playground takes "+commas(maxWords)+" words in "+commas(maxTextLen)+
			" bytes, and this is "+commas(len(words))+" in "+commas(len(text))+".")
	}

	intro := md.H1("Playground") +
		md.Paragraph("A sketch so small that you can watch it err. It needs no wallet and stores nothing.")
	form := mdform.New("path", "playground").
		Input("words", "placeholder", "Words", "value", text).
		Input("width", "placeholder", "Width, 4 to 16", "value", strconv.Itoa(width)).
		Input("depth", "placeholder", "Depth, 1 to 4", "value", strconv.Itoa(depth)).String() + "\n"
	if complaints != "" {
		return intro + complaints + form
	}

	outcomes := experiment(words, width, depth)
	labels := map[string]string{}
	for _, o := range outcomes {
		labels[o.word] = "“" + asText(o.word, 24) + "”"
	}
	sameWords := "playground?words=" + url.QueryEscape(text)
	link := func(label string, width, depth int) string {
		return pageLink(label, sameWords+"&width="+strconv.Itoa(width)+"&depth="+strconv.Itoa(depth))
	}
	return intro + form +
		md.H2("True counts and estimates") + outcomeTable(outcomes, labels) +
		md.H2("Why they differ") + explanations(outcomes, labels) +
		md.H2("The counters") + counterTable(outcomes, labels, width, depth) +
		md.Paragraph(link("A link to this experiment", width, depth)+" · "+link("The same words at 16 × 4", 16, 4))
}

func outcomeTable(outcomes []outcome, labels map[string]string) string {
	lines := make([][]string, len(outcomes))
	for i, o := range outcomes {
		estimate := commas(int(o.estimate))
		if o.estimate > o.exact {
			estimate = md.Bold(estimate) + " (" + commas(int(o.estimate-o.exact)) + " over)"
		}
		lines[i] = []string{labels[o.word], commas(int(o.exact)), estimate}
	}
	return keyTable([]string{"Word", "True count", "Estimate"}, lines)
}

// explanations names, for each word that is overcounted, its company in every row.
func explanations(outcomes []outcome, labels map[string]string) string {
	var items []string
	for _, o := range outcomes {
		if o.estimate == o.exact {
			continue
		}
		item := labels[o.word] + " shares its counter"
		for i, c := range o.cells {
			if i > 0 {
				item += ";"
			}
			item += " in row " + strconv.Itoa(c.row) + " with " + labelList(without(c.keys, o.word), labels) +
				" (total " + commas(int(c.counter)) + ")"
		}
		items = append(items, "- "+item+".\n")
	}
	if items == nil {
		return md.Paragraph("They do not: each word has a counter to itself in some row. Try more words, or a smaller sketch.")
	}
	return md.Paragraph("An estimate is the least of a word's counters, so it is too high only if the word has company in every row.") +
		strings.Join(items, "") + "\n"
}

func counterTable(outcomes []outcome, labels map[string]string, width, depth int) string {
	headers, lines := []string{"Col"}, make([][]string, width)
	for r := 0; r < depth; r++ {
		headers = append(headers, "Row "+strconv.Itoa(r))
	}
	for column := range lines {
		lines[column] = strings.Fields(strconv.Itoa(column) + strings.Repeat(" 0", depth))
	}
	for _, o := range outcomes {
		for _, c := range o.cells {
			if c.keys[0] == o.word {
				lines[c.column][1+c.row] = md.Bold(commas(int(c.counter))) + " " + labelList(c.keys, labels)
			}
		}
	}
	return keyTable(headers, lines)
}

func labelList(words []string, labels map[string]string) string {
	list := labels[words[0]]
	for _, word := range words[1:] {
		list += ", " + labels[word]
	}
	return list
}
