package site

import "gno.land/p/sketch/countminsketch/v0"

// outcome is what a sketch made of one distinct word.
type outcome struct {
	word            string
	exact, estimate int64
	cells           []cell
}

// experiment counts words in a sketch that is thrown away, and returns their
// outcomes in the order of their first arrival.
func experiment(words []string, width, depth int) []outcome {
	sketch, exact := countminsketch.MustNew(width, depth), map[string]int64{}
	for _, word := range words {
		exact[word]++
		sketch.Add(word)
	}
	words = unique(words)
	outcomes := make([]outcome, len(words))
	for i, cells := range cellsOf(sketch, countersOf(sketch), words) {
		word := words[i]
		outcomes[i] = outcome{word: word, exact: exact[word], estimate: sketch.Estimate(word), cells: cells}
	}
	return outcomes
}
