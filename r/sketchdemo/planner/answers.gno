package planner

// What the planner asks. A question means the same in every job that asks it, so
// its answer goes wherever the user does.

import (
	"strings"

	"gno.land/p/sketch/decaytopk/v0"
	"gno.land/p/sketch/sketchdemo/ui/v0"
	"gno.land/p/sketch/throttle/v0"
)

// question asks for a whole number from 1 to most, or a percentage from least to most.
type question struct {
	name, what, label   string
	preset, least, most float64 // least is 0 for a whole number
}

// answers has one for every question, by its name.
type answers map[string]float64

// questions are in the order of the forms.
func questions() []question {
	const billion = 1e9
	return []question{
		{"calls", "the calls", "Calls allowed in a period", 20, 0, throttle.MaxLimit},
		{"blocks", "the period", "Blocks in a period (1,000 an hour)", 1000, 0, billion},
		{"keys", "the number of keys", "Distinct keys", 10_000, 0, billion},
		{"arrivals", "the arrivals", "Arrivals, repeats included", 0, 0, 1000 * billion},
		{"over", "the overcount", "Overcount that you can accept", 100, 0, billion},
		{"error", "the error", "New keys that may look seen, in %", 1, 0.001, 25},
		{"spread", "the error", "Error that you can accept, in %", 4, 0.5, 50},
		{"top", "the keys to show", "Keys to show", 10, 0, decaytopk.MaxCapacity},
		{"halflife", "the half-life", "Blocks in a half-life (1,000 an hour)", 1000, 0, billion},
		{"pace", "the arrivals", "Arrivals in a half-life", 1000, 0, 1000 * billion},
		{"doubt", "the overcount", "Overcount that you can accept", 20, 0, billion},
		{"length", "the key length", "Bytes in a key (an address has 40)", 40, 0, decaytopk.MaxKeyLen},
	}
}

// preset returns the answer to q of a user who gives none.
func (a answers) preset(q question) float64 {
	if q.name == "arrivals" {
		return 10 * a["keys"]
	}
	return q.preset
}

// ask reads every answer, from q or else from those that the page's path carried.
// It returns the job's fields as they were typed.
func ask(j job, q, carried ui.Query) (a answers, fields []ui.Field, complaints string) {
	a = answers{}
	for _, asked := range questions() {
		text := q.Line(asked.name, carried.Line(asked.name, asked.write(a.preset(asked))))
		value, complaint := a.read(asked, text)
		if a[asked.name] = value; complaint != "" {
			a[asked.name] = a.preset(asked)
		}
		if strings.Contains(j.asks, asked.name) {
			fields, complaints = append(fields, ui.Field{asked.name, asked.label, text}), complaints+complaint
		}
	}
	return a, fields, complaints
}

// read returns the answer to q in text, or a complaint.
func (a answers) read(q question, text string) (value float64, complaint string) {
	if q.least > 0 {
		return ui.Percentage(q.what, text, q.least, q.most)
	}
	n, complaint := ui.WholeNumber(q.what, text, 1, int(q.most))
	if keys := int(a["keys"]); complaint == "" && q.name == "arrivals" && n < keys {
		complaint = ui.Problem("Check the arrivals", "Every key arrives at least once, so "+ui.Counted(keys, "key")+" make at least as many arrivals.")
	}
	return float64(n), complaint
}

func (q question) write(value float64) string {
	if q.least > 0 {
		return ui.InFull(value)
	}
	return ui.Commas(int(value))
}

// path returns a job's page with the answers that are not presets, for a link or a
// form. They cannot go in the query, which gnoweb replaces when a form is sent.
func (a answers) path(page string) string {
	for _, q := range questions() {
		if a[q.name] != a.preset(q) {
			page += "&" + q.name + "=" + q.write(a[q.name])
		}
	}
	return page
}
