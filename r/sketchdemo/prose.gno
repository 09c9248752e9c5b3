package sketchdemo

// Numbers and lists as the pages write them.

import (
	"strconv"

	"gno.land/p/nt/mdalert/v0"
)

// commas returns n, which is not negative, with its thousands marked.
func commas(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// counted returns "1 key" or "2 keys".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return commas(n) + " " + noun
}

// times says how often something came, given bounds on that.
func times(least, most int64) string {
	switch {
	case least > 0 && least < most:
		return commas(int(least)) + " to " + counted(int(most), "time")
	case least < most:
		return "at most " + times(most, most)
	case most == 1:
		return "once"
	}
	return counted(int(most), "time")
}

// decimal writes a number of hundredths.
func decimal(hundredths int64) string {
	return commas(int(hundredths/100)) + "." + strconv.Itoa(int(100 + hundredths%100))[1:]
}

// weight writes bounds that are in thousandths, rounded outwards so that they
// still hold. Bounds within a hundredth of each other are one number.
func weight(lower, upper int64) string {
	switch {
	case upper < 10:
		return "under 0.01"
	case upper-lower < 10 && lower >= 10:
		return decimal(lower / 10)
	case lower < 10:
		return "at most " + decimal((upper+9)/10)
	}
	return decimal(lower/10) + " to " + decimal((upper+9)/10)
}

// percent writes a measured share, to the nearest hundredth.
func percent(share float64) string {
	if share > 0 && share < 0.0001 {
		return "under 0.01%"
	}
	return decimal(int64(share*10_000+0.5)) + "%"
}

// place names a cell.
func place(c cell) string { return "Row " + strconv.Itoa(c.row) + ", column " + strconv.Itoa(c.column) }

// series returns "a", "a and b" or "a, b and c".
func series(items []string) string {
	text, last := items[0], len(items)-1
	for i := 1; i < last; i++ {
		text += ", " + items[i]
	}
	if last > 0 {
		text += " and " + items[last]
	}
	return text
}

// bullets is md.BulletList for items of one line, without its search for more
// lines. Keys go in lists and never in tables: on a phone, gnoweb splits the
// numbers in a column that lies beside a long one.
func bullets(items ...string) (list string) {
	for _, item := range items {
		list += "- " + item + "\n"
	}
	return list + "\n"
}

func problem(title, advice string) string { return mdalert.Warning(title, advice) + "\n" }
