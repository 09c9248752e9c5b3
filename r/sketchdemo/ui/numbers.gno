package ui

// Numbers as people type them.

import (
	"math"
	"strconv"
	"strings"
)

// WholeNumber reads a number from least to most, such as 50000, 50,000, 50 000,
// 50k or 0.05 million. Otherwise it returns least, and a complaint about what.
func WholeNumber(what, text string, least, most int) (n int, complaint string) {
	const mostBytes = 30
	if len(text) > mostBytes { // quickly, since all that follows takes gas by the byte
		return least, Problem("Check "+what, "It is too long to be a number from "+Commas(least)+" to "+Commas(most)+".")
	}
	digits, scale := cutScale(strings.ToLower(strings.Join(strings.Fields(text), " "))) // French has narrow spaces
	value, err := strconv.ParseFloat(ungrouped(digits), 64)
	value *= scale

	var cause string
	switch {
	case err != nil || math.IsNaN(value):
		cause = "It cannot be read as a number. Write it like 1500, 1,500 or 1.5k."
	case scale == 1 && strings.Count(digits, ".") == 1 && isGrouped(strings.Split(digits, ".")):
		cause = "It is ambiguous, because a point marks decimals in some countries and thousands in others. Write it like 1500 or 1.5k."
	case value < float64(least) || value > float64(most):
		cause = "It is out of range. It must be from " + Commas(least) + " to " + Commas(most) + "."
	case math.Abs(value-math.Round(value)) > value*1e-15: // 1.1k is not quite 1,100
		cause = "It is not a whole number."
	default:
		return int(math.Round(value)), ""
	}
	return least, Problem("Check "+what, cause)
}

// Percentage reads one from least to most, with a point or a comma for decimals.
// Otherwise it returns a complaint about what.
func Percentage(what, text string, least, most float64) (value float64, complaint string) {
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimRight(text, " %"), ",", ".", 1), 64)
	if err != nil || !(value >= least && value <= most) { // NaN fails too
		return least, Problem("Check "+what, "It is not a percentage from "+InFull(least)+" to "+InFull(most)+".")
	}
	return value, ""
}

// InFull writes a number with every digit that it was typed with.
func InFull(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// cutScale splits "50k" into "50" and 1000.
func cutScale(text string) (digits string, scale float64) {
	digits = strings.TrimRight(text, " abcdefghijklmnopqrstuvwxyz")
	switch strings.TrimSpace(text[len(digits):]) {
	case "k", "thousand":
		return digits, 1e3
	case "m", "million":
		return digits, 1e6
	case "b", "bn", "billion":
		return digits, 1e9
	}
	return text, 1
}

// ungrouped removes the marks between a number's thousands. One point may mark
// decimals, so it stays.
func ungrouped(digits string) string {
	if groups := strings.Split(digits, "."); len(groups) > 2 && isGrouped(groups) {
		return strings.Join(groups, "")
	}
	whole, _, _ := strings.Cut(digits, ".")
	for _, mark := range []string{",", " ", "_", "'", "’"} {
		if groups := strings.Split(whole, mark); isGrouped(groups) {
			return strings.Join(groups, "") + digits[len(whole):]
		}
	}
	return digits
}

// isGrouped reports whether groups could be a number's thousands, as in 1,000,000
// or India's 10,00,000.
func isGrouped(groups []string) bool {
	last := len(groups) - 1
	if last == 0 || len(groups[0]) < 1 || len(groups[0]) > 3 || groups[0] == "0" || len(groups[last]) != 3 {
		return false
	}
	for _, group := range groups[1:] {
		if len(group) < 2 || len(group) > 3 || strings.Trim(group, "0123456789") != "" {
			return false
		}
	}
	return true
}
