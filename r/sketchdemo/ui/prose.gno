// Package ui is what the demo's pages share: prose, links and forms, and the
// reading and showing of what users type.
package ui

import (
	"strconv"
	"strings"

	"gno.land/p/nt/mdalert/v0"
)

// Commas returns n, which is not negative, with its thousands marked.
func Commas(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Counted returns "1 key" or "2 keys".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Commas(n) + " " + noun
}

// Times says how often something came, given bounds on that.
func Times(least, most int64) string {
	switch {
	case least > 0 && least < most:
		return Commas(int(least)) + " to " + Counted(int(most), "time")
	case least < most:
		return "at most " + Times(most, most)
	case most == 1:
		return "once"
	}
	return Counted(int(most), "time")
}

// Decimal writes a number of hundredths.
func Decimal(hundredths int64) string {
	return Commas(int(hundredths/100)) + "." + strconv.Itoa(int(100 + hundredths%100))[1:]
}

// Weight writes bounds that are in thousandths, rounded outwards so that they
// still hold. Bounds within a hundredth of each other are one number.
func Weight(lower, upper int64) string {
	switch {
	case upper < 10:
		return "under 0.01"
	case upper-lower < 10 && lower >= 10:
		return Decimal(lower / 10)
	case lower < 10:
		return "at most " + Decimal((upper+9)/10)
	}
	return Decimal(lower/10) + " to " + Decimal((upper+9)/10)
}

// Percent writes a measured share, to the nearest hundredth.
func Percent(share float64) string {
	if share > 0 && share < 0.0001 {
		return "under 0.01%"
	}
	return Decimal(int64(share*10_000+0.5)) + "%"
}

// Capitalized returns name with its first letter, which is ASCII, in upper case.
func Capitalized(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// Series returns "a", "a and b" or "a, b and c".
func Series(items []string) string {
	text, last := items[0], len(items)-1
	for i := 1; i < last; i++ {
		text += ", " + items[i]
	}
	if last > 0 {
		text += " and " + items[last]
	}
	return text
}

// Bullets is md.BulletList for items of one line, without its search for more
// lines. Keys go in lists and never in tables: on a phone, gnoweb splits the
// numbers in a column that lies beside a long one.
func Bullets(items ...string) (list string) {
	for _, item := range items {
		list += "- " + item + "\n"
	}
	return list + "\n"
}

// Problem warns of something, and says what to do about it.
func Problem(title, advice string) string { return mdalert.Warning(title, advice) + "\n" }
