package fit

import (
	"fmt"
	"maps"
	"slices"

	"gnosketch/go/countminsketch"
	"gnosketch/internal/generated/deposit"
	"gnosketch/internal/terminal"
)

const (
	sketchDepth  = 4
	sketchProbes = 10_000
)

// sketchTrial is a trial with the figures that a goal is judged by.
type sketchTrial struct {
	Trial
	width   int
	typical int64   // the median overcount
	leader  float64 // the worst among the top keys, as a share of its count
	exact   bool
}

// sketchGoal is what a width must do to be chosen.
type sketchGoal struct {
	words string
	metBy func(sketchTrial) bool
}

func trySketches(counts map[string]int64) Section {
	section := Section{
		Package:  "countminsketch",
		Variable: "counts",
		Question: "how often was a key seen?",
		Columns:  []string{"typical key", "leader", "never seen"},
		Exact:    Exact{Package: "keycount", Variable: "tallies", Bytes: deposit.Counts(len(counts))},
	}
	top := leading(counts)
	first, last := top[0], top[len(top)-1]
	if counts[first] == 1 {
		section.Legend = "Not tried: no key comes twice, so there is nothing to count."
		return section
	}
	typicalCount := median(slices.Collect(maps.Values(counts)))
	section.Legend = terminal.English.Sprintf("How far the estimate is over: for a typical key (true count %d), for the worst of\n"+
		"the top ten (true counts %d to %d), and for a key that never came.", typicalCount, counts[last], counts[first])

	trials := tryWidths(counts, top)
	goal := chooseGoal(trials, typicalCount)
	section.Goal = goal.words

	// The steps are wide, and half the width is half the deposit.
	smallest := slices.IndexFunc(trials, goal.metBy)
	if smallest > 0 {
		half := trySketch(trials[smallest].width/2, counts, top)
		trials = slices.Insert(trials, smallest, half)
	}
	for _, trial := range trials {
		trial.MeetsGoal = goal.metBy(trial)
		section.Trials = append(section.Trials, trial.Trial)
	}
	return section
}

// chooseGoal settles for the leaders if a width serves them, and none serves a typical key too.
func chooseGoal(trials []sketchTrial, typicalCount int64) sketchGoal {
	forLeaders := sketchGoal{
		words: "that keeps the top ten within 1%. No size keeps a typical count close",
		metBy: func(t sketchTrial) bool { return t.leader <= 0.01 },
	}
	forAll := sketchGoal{
		words: "that keeps the top ten within 1%, and at most doubles a typical count",
		metBy: func(t sketchTrial) bool { return forLeaders.metBy(t) && t.typical <= typicalCount },
	}
	if slices.ContainsFunc(trials, forLeaders.metBy) && !slices.ContainsFunc(trials, forAll.metBy) {
		return forLeaders
	}
	return forAll
}

func tryWidths(counts map[string]int64, top []string) []sketchTrial {
	var trials []sketchTrial
	for width := 64; width <= countminsketch.MaxWidth; width *= 4 {
		trial := trySketch(width, counts, top)
		trials = append(trials, trial)
		if trial.exact && len(trials) > 1 { // a wider one has nothing to add
			break
		}
	}
	return trials
}

func trySketch(width int, counts map[string]int64, top []string) sketchTrial {
	sketch := countminsketch.MustNew(width, sketchDepth)
	for key, count := range counts {
		sketch.AddN(key, count) // a count is at least 1
	}
	overs := overcounts(sketch, counts)
	typical := median(overs)
	leaderOver, leaderShare := worstLeader(sketch, counts, top)
	return sketchTrial{
		Trial: Trial{
			Arguments: fmt.Sprintf("%d, %d", width, sketchDepth),
			Bytes:     deposit.Sketch(width, sketchDepth, sketch.Config().CounterBits),
			Results: []string{
				terminal.English.Sprintf("+%d", typical),
				terminal.English.Sprintf("+%d (%.1f%%)", leaderOver, 100*leaderShare),
				terminal.English.Sprintf("+%d", typicalOfStrangers(sketch)),
			},
		},
		width:   width,
		typical: typical,
		leader:  leaderShare,
		exact:   slices.Max(overs) == 0,
	}
}

func overcounts(sketch *countminsketch.Sketch, counts map[string]int64) []int64 {
	overs := make([]int64, 0, len(counts))
	for key, count := range counts {
		overs = append(overs, sketch.Estimate(key)-count)
	}
	return overs
}

// worstLeader returns the overcount that is the largest share of a top key's count, and that share.
func worstLeader(sketch *countminsketch.Sketch, counts map[string]int64, top []string) (int64, float64) {
	var worstOver int64
	var worstShare float64
	for _, key := range top {
		over := sketch.Estimate(key) - counts[key]
		share := float64(over) / float64(counts[key])
		if share > worstShare {
			worstOver, worstShare = over, share
		}
	}
	return worstOver, worstShare
}

func typicalOfStrangers(sketch *countminsketch.Sketch) int64 {
	estimates := make([]int64, sketchProbes)
	for i := range estimates {
		estimates[i] = sketch.Estimate(stranger(i))
	}
	return median(estimates)
}

// median sorts values, and returns the middle one.
func median(values []int64) int64 {
	slices.Sort(values)
	return values[len(values)/2]
}
