package sketchdemo

import "gno.land/p/sketch/countminsketch/v0"

// outcome is what a sketch made of one distinct word.
type outcome = struct {
	word            string
	exact, estimate int64
	cells           []cell
}

// experiment counts words in a sketch that is thrown away, and returns their
// outcomes in the order of their first arrival.
func experiment(words []string, width, depth int) []outcome {
	sketch, _ := countminsketch.New(width, depth) // the page keeps the shape in range
	var distinct []string
	exact := map[string]int64{}
	for _, word := range words {
		if exact[word]++; exact[word] == 1 {
			distinct = append(distinct, word)
		}
		sketch.Add(word)
	}
	outcomes := make([]outcome, len(distinct))
	for i, cells := range cellsOf(sketch, countersOf(sketch), distinct) {
		word := distinct[i]
		outcomes[i] = outcome{word: word, exact: exact[word], estimate: sketch.Estimate(word), cells: cells}
	}
	return outcomes
}
