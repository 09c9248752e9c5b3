package fit

import (
	"cmp"
	"slices"
	"strconv"
)

// leaders is the length of the ranking that users look at.
const leaders = 10

// leading returns the ten heaviest keys, heaviest first, and equals by key.
func leading[K, W cmp.Ordered](weights map[K]W) []K {
	byRank := func(a, b K) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(a, b))
	}
	var top []K
	for key, weight := range weights {
		if len(top) == leaders && weight < weights[top[leaders-1]] {
			continue
		}
		at, _ := slices.BinarySearchFunc(top, key, byRank)
		top = slices.Insert(top, at, key)
		top = top[:min(len(top), leaders)]
	}
	return top
}

// stranger returns a key that no file has, since it holds a control character.
func stranger(i int) string {
	return "\x00" + strconv.Itoa(i)
}

func longestKeyLen(counts map[string]int64) int {
	longest := 0
	for key := range counts {
		longest = max(longest, len(key))
	}
	return longest
}
