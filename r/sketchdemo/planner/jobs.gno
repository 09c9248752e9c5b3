package planner

import "strings"

// job is a page of the planner.
type job struct {
	page, title, purpose string
	asks                 string // the names of its questions
	size                 func(a answers) plan
}

func (j job) isAsking(q question) bool { return strings.Contains(" "+j.asks+" ", " "+q.name+" ") }

// jobs is a function, since a variable would be stored and cost a deposit.
func jobs() []job {
	return []job{
		{"planner", "How often?", "Estimate how often each key has come.", "keys arrivals over length", planCounts},
		{"planner/lately", "How often lately?", "Estimate each key's arrivals in this period and the last. Give the keys and arrivals of one period.", "blocks keys arrivals over length", planRecentCounts},
		{"planner/exact", "How many exactly?", "Keep an exact number for each key, such as a balance, which can rise and fall.", "keys length", planExactCounts},
		{"planner/seen", "Seen before?", "Remember which keys have come.", "keys error length", planSeen},
		{"planner/seen-lately", "Seen lately?", "Remember which keys came in this period and the last. Give the keys of one period.", "blocks keys error length", planRecentlySeen},
		{"planner/acted", "Has it acted?", "Know exactly which keys have acted, such as the addresses that have signed up.", "keys length", planActed},
		{"planner/trending", "What is trending?", "Rank the keys that are frequent now. An arrival's weight halves in each half-life.", "top halflife pace doubt length", planTrending},
		{"planner/distinct", "How many distinct?", "Count distinct keys, such as unique visitors.", "keys spread length", planDistinct},
		{"planner/rate", "Rate limit", "Limit how often each caller may call. The keys are the addresses that call in one period.", "calls blocks keys length", planRate},
	}
}

// jobAt returns the job that has this page, or one with no page.
func jobAt(page string) job {
	for _, j := range jobs() {
		if j.page == page {
			return j
		}
	}
	return job{}
}
