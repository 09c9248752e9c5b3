package fit

// The structures in this file end in the same state for any order of the keys,
// so they are filled from the exact counts.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"gnosketch/go/bloom"
	"gnosketch/go/countminsketch"
	"gnosketch/go/hyperloglog"
	"gnosketch/internal/generated/deposit"
	"gnosketch/internal/terminal"
)

// leaders is the length of the ranking that users look at.
const leaders = 10

func trySketches(counts map[string]int64) Section {
	top, typical := leading(counts), median(slices.Collect(maps.Values(counts)))
	section := Section{
		Package: "countminsketch", Variable: "counts", Question: "how often was a key seen?",
		Legend: terminal.English.Sprintf("How far the estimate is over: for a typical key (true count %d), for the worst of\n"+
			"the top ten (true counts %d to %d), and for a key that never came.", typical, counts[top[len(top)-1]], counts[top[0]]),
		Goal:    "that keeps the top ten within 1%, and at most doubles a typical count",
		Columns: []string{"typical key", "leader", "never seen"},
		Exact:   Exact{"keycount", "tallies", deposit.Counts(len(counts))},
	}
	if counts[top[0]] == 1 {
		section.Legend = "Not tried: no key comes twice, so there is nothing to count."
		return section
	}
	var trials []sketchTrial
	for width := 64; width <= countminsketch.MaxWidth; width *= 4 {
		trials = append(trials, trySketch(width, counts, top))
		if trials[len(trials)-1].exact && len(trials) > 1 { // a wider one has nothing to add
			break
		}
	}
	forLeaders := func(t sketchTrial) bool { return t.leader <= 0.01 }
	goal := func(t sketchTrial) bool { return forLeaders(t) && t.typical <= typical }
	if !slices.ContainsFunc(trials, goal) && slices.ContainsFunc(trials, forLeaders) {
		section.Goal, goal = "that keeps the top ten within 1%. No size keeps a typical count close", forLeaders
	}
	// The steps are wide, and half the width is half the deposit.
	if at := slices.IndexFunc(trials, goal); at > 0 {
		trials = slices.Insert(trials, at, trySketch(trials[at].width/2, counts, top))
	}
	for _, trial := range trials {
		trial.MeetsGoal = goal(trial)
		section.Trials = append(section.Trials, trial.Trial)
	}
	return section
}

type sketchTrial struct {
	Trial
	width   int
	typical int64   // the median overcount
	leader  float64 // the worst among the top keys, as a share of its count
	exact   bool
}

func trySketch(width int, counts map[string]int64, top []string) sketchTrial {
	const depth = 4
	sketch := countminsketch.MustNew(width, depth)
	for key, count := range counts {
		sketch.AddN(key, count) // a count is at least 1
	}
	over := func(key string) int64 { return sketch.Estimate(key) - counts[key] }
	seen, unseen := make([]int64, 0, len(counts)), []int64{}
	for key, count := range counts {
		seen = append(seen, sketch.Estimate(key)-count)
	}
	for i := range 10_000 {
		unseen = append(unseen, sketch.Estimate(stranger(i)))
	}
	share := func(key string) float64 { return float64(over(key)) / float64(counts[key]) }
	worst, typical := slices.MaxFunc(top, func(a, b string) int { return cmp.Compare(share(a), share(b)) }), median(seen)
	return sketchTrial{
		Trial: Trial{
			Arguments: fmt.Sprintf("%d, %d", width, depth),
			Bytes:     deposit.Sketch(width, depth, sketch.Config().CounterBits),
			Results: []string{
				terminal.English.Sprintf("+%d", typical),
				terminal.English.Sprintf("+%d (%.1f%%)", over(worst), 100*share(worst)),
				terminal.English.Sprintf("+%d", median(unseen)),
			},
		},
		width: width, typical: typical, leader: share(worst), exact: slices.Max(seen) == 0,
	}
}

func tryFilters(counts map[string]int64) Section {
	const probes = 200_000
	section := Section{
		Package: "bloom", Variable: "seen", Question: "was a key seen?",
		Legend:  terminal.English.Sprintf("Every key that came is found. So are some of %d that never came.", probes),
		Goal:    "that is sized for 1% false positives or fewer",
		Columns: []string{"false positives"},
		Exact:   Exact{"keyset", "members", deposit.Set(len(counts))},
	}
	for _, fpr := range []float64{0.1, 0.01, 0.001, 0.0001} {
		capacity := roundUp(len(counts))
		filter, err := bloom.New(capacity, fpr)
		if err != nil { // it may fit without the rounding
			capacity = len(counts)
			if filter, err = bloom.New(capacity, fpr); err != nil {
				section.Legend += fmt.Sprintf("\nOne filter cannot hold this many keys at %g%% or under.", 100*fpr)
				break
			}
		}
		for key := range counts {
			filter.Add(key)
		}
		found := 0
		for i := range probes {
			if filter.Contains(stranger(i)) {
				found++
			}
		}
		section.Trials = append(section.Trials, Trial{
			Arguments: fmt.Sprintf("%d, %g", capacity, fpr),
			Bytes:     deposit.Filter(capacity, fpr),
			Results:   []string{terminal.English.Sprintf("%.3f%% (%d)", 100*float64(found)/probes, found)},
			MeetsGoal: fpr <= 0.01,
		})
	}
	return section
}

func tryDistinct(counts map[string]int64) Section {
	section := Section{
		Package: "hyperloglog", Variable: "distinct", Question: "how many distinct keys were there?",
		Legend:  "The error on these keys, and the usual error (one standard deviation) on any.",
		Goal:    "whose usual error is under 2%",
		Columns: []string{"count", "error", "usual error"},
	}
	for _, precision := range []int{8, 10, 12, 14} {
		sketch := hyperloglog.MustNew(precision)
		for key := range counts {
			sketch.Add(key)
		}
		section.Trials = append(section.Trials, Trial{
			Arguments: strconv.Itoa(precision),
			Bytes:     deposit.Distinct(precision),
			Results: []string{
				terminal.English.Sprint(sketch.Count()),
				fmt.Sprintf("%+.1f%%", 100*(float64(sketch.Count())/float64(len(counts))-1)),
				fmt.Sprintf("%.1f%%", 100*sketch.StandardError()),
			},
			MeetsGoal: sketch.StandardError() < 0.02,
		})
	}
	return section
}

// stranger returns a key that no file has, since it holds a control character.
func stranger(i int) string { return "\x00" + strconv.Itoa(i) }

// leading returns the ten heaviest keys, heaviest first, and equals by key.
func leading[K, W cmp.Ordered](weights map[K]W) (top []K) {
	for key, weight := range weights {
		if len(top) == leaders && weight < weights[top[leaders-1]] {
			continue
		}
		at, _ := slices.BinarySearchFunc(top, key, func(held, key K) int {
			return cmp.Or(cmp.Compare(weight, weights[held]), cmp.Compare(held, key))
		})
		top = slices.Insert(top, at, key)
		top = top[:min(len(top), leaders)]
	}
	return top
}

// median sorts values, and returns the middle one.
func median(values []int64) int64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// roundUp rounds n up to two significant digits.
func roundUp(n int) int {
	step := 1
	for n/step >= 100 {
		step *= 10
	}
	return (n + step - 1) / step * step
}
