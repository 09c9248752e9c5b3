package planner

// What the planner asks. A question means the same in every job that asks it, so
// its answer goes wherever the user does.

import (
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

// unanswered is the preset of a question whose field starts empty. A browser sends
// every field back, so a figure there could not be told from one that the user chose.
const unanswered = 0

// arrivalsPerKey is assumed while the arrivals are unanswered.
const arrivalsPerKey = 10

// questions are in the order of the forms.
func questions() []question {
	const billion = 1e9
	return []question{
		{"calls", "the calls", "Calls allowed in a period", 20, 0, throttle.MaxLimit},
		{"blocks", "the period", "Blocks in a period (1,000 an hour)", 1000, 0, billion},
		{"keys", "the number of keys", "Distinct keys", 10_000, 0, billion},
		{"arrivals", "the arrivals", "Arrivals in all (" + ui.Commas(arrivalsPerKey) + " a key if empty)", unanswered, 0, 1000 * billion},
		{"over", "the overcount", "Overcount that you can accept", 100, 0, billion},
		{"error", "the error", "New keys that may look seen, in %", 1, 0.001, 25},
		{"spread", "the error", "Error that you can accept, in %", 4, 0.5, 50},
		{"top", "the keys to show", "Keys to show", 10, 0, decaytopk.MaxCapacity},
		{"halflife", "the half-life", "Blocks in a half-life (1,000 an hour)", 1000, 0, billion},
		{"pace", "the arrivals", "Arrivals in a half-life", 1000, 0, 1000 * billion},
		{"doubt", "the overcount", "Overcount that you can accept", 20, 0, 1000 * billion},
		{"length", "the key length", "Bytes in a key (an address has 40)", 40, 0, decaytopk.MaxKeyLen},
	}
}

func (a answers) arrivals() float64 {
	if a["arrivals"] == unanswered {
		return arrivalsPerKey * a["keys"]
	}
	return a["arrivals"]
}

// ask reads every answer, from q or else from those that the page's path carried.
// It returns the job's fields as they were typed. A bad answer reads as its preset.
func ask(j job, q, carried ui.Query) (a answers, fields []ui.Field, complaints string) {
	a = answers{}
	leastArrivals := 0
	for _, asked := range questions() {
		preset := asked.write(asked.preset)
		text := q.Line(asked.name, carried.Line(asked.name, preset))
		value, complaint := asked.read(text)
		if complaint == "" && asked.name == "keys" {
			leastArrivals = int(value)
		}
		if complaint == "" && asked.name == "arrivals" {
			complaint = checkArrivals(int(value), leastArrivals)
		}
		if complaint != "" {
			value = asked.preset
		}
		a[asked.name] = value
		if j.isAsking(asked) {
			fields = append(fields, ui.Field{asked.name, asked.label, text})
			complaints += complaint
		}
	}
	return a, fields, complaints
}

func checkArrivals(arrivals, keys int) (complaint string) {
	if arrivals == unanswered || arrivals >= keys {
		return ""
	}
	return ui.Problem("Check the arrivals", "Every key arrives at least once, so "+ui.Counted(keys, "key")+
		" make at least as many arrivals. Raise the arrivals, or empty that field.")
}

// read returns the answer in text, or a complaint.
func (q question) read(text string) (value float64, complaint string) {
	if text == "" {
		return unanswered, ""
	}
	if q.least > 0 {
		return ui.Percentage(q.what, text, q.least, q.most)
	}
	n, complaint := ui.WholeNumber(q.what, text, 1, int(q.most))
	return float64(n), complaint
}

func (q question) write(value float64) string {
	if value == unanswered {
		return ""
	}
	if q.least > 0 {
		return ui.InFull(value)
	}
	return ui.Commas(int(value))
}

// path returns a job's page with the answers that are not presets, for a link. They
// cannot go in the query, which gnoweb replaces when a form is sent.
func (a answers) path(page string) string {
	for _, q := range questions() {
		if a[q.name] != q.preset {
			page += "&" + q.name + "=" + q.write(a[q.name])
		}
	}
	return page
}

// formPath leaves out the answers that j's form sends itself, so that an emptied
// field does not get its old answer back.
func (a answers) formPath(j job) string {
	others := a.clone()
	for _, q := range questions() {
		if j.isAsking(q) {
			others[q.name] = q.preset
		}
	}
	return others.path(j.page)
}

func (a answers) clone() answers {
	copied := answers{}
	for name, value := range a {
		copied[name] = value
	}
	return copied
}
