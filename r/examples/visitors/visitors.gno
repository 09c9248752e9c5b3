// Package visitors counts different callers: in all, on each of the last seven
// days, and in that week. Its storage does not grow with them.
//
// Anyone can make more addresses, and chosen ones can inflate a count, so
// it must not decide anything of value.
package visitors

import (
	"chain/runtime"
	"strconv"

	"gno.land/p/sketch/hyperloglog/v0"
)

const (
	dayLength = 25_000 // blocks: about a day
	week      = 7
)

var (
	ever   = hyperloglog.NewDefault()
	days   [week]*hyperloglog.Sketch // day d uses days[d%week]
	latest int64                     // the last day with a visit
)

func init() {
	for i := range days {
		days[i] = hyperloglog.NewDefault()
	}
}

// Visit counts the caller, once however often it calls.
func Visit(cur realm) {
	caller := cur.Previous()
	if caller.Subpath() != "" { // a realm can mint any number of these addresses
		panic("call with your own address")
	}
	now := today()
	for day := now; day > latest && day > now-week; day-- {
		days[day%week].Reset() // it holds a day of an earlier week
	}
	latest = now

	visitor := caller.Address().String()
	ever.Add(visitor)
	days[now%week].Add(visitor)
}

// Total estimates how many different addresses have ever visited.
func Total() int64 { return ever.Count() }

// Day estimates the visitors of one day, from 0 days ago to 6.
func Day(ago int64) int64 {
	if ago < 0 || ago >= week {
		panic("a day must be from 0 to 6 days ago")
	}
	if sketch := sketchOf(today() - ago); sketch != nil {
		return sketch.Count()
	}
	return 0
}

// Week estimates the visitors of the last seven days. Adding the days up would
// count again everyone who came back, so it merges them.
func Week() int64 {
	union, now := hyperloglog.NewDefault(), today()
	for day := now; day > now-week; day-- {
		if sketch := sketchOf(day); sketch != nil {
			if err := union.Merge(sketch); err != nil {
				panic(err)
			}
		}
	}
	return union.Count()
}

// Render shows the counts.
func Render(string) string {
	page := "# Unique visitors\n\nThis realm counts the different addresses that call " +
		"[Visit](/r/sketch/examples/visitors$help&func=Visit), and stores none of them.\n\n"
	if Total() == 0 {
		return page + "Nobody has visited yet. Reading this page does not count: a visit is a transaction.\n" + footer
	}

	page += "- In all: **" + count(Total()) + "**\n- In the last seven days: **" + count(Week()) + "**\n\n## By day\n\n"
	for ago, name := range []string{"Today", "Yesterday", "2 days ago", "3 days ago", "4 days ago", "5 days ago", "6 days ago"} {
		page += "- " + name + ": " + count(Day(int64(ago))) + "\n"
	}
	return page + "\nEach count is an estimate, usually within " + strconv.FormatFloat(100*ever.StandardError(), 'f', 1, 64) +
		"%. An address that came on several days counts once in the week. A day is " + strconv.Itoa(dayLength) +
		" blocks, and does not start at midnight.\n" + footer
}

const footer = "\n---\n\nAn example of [hyperloglog](/p/sketch/hyperloglog/v0) · " +
	"[Source](/r/sketch/examples/visitors$source&file=visitors.gno)\n"

func today() int64 { return runtime.ChainHeight() / dayLength }

// sketchOf returns the sketch of a day in the last week, or nil if none was started for it.
func sketchOf(day int64) *hyperloglog.Sketch {
	if day < 0 || day > latest {
		return nil
	}
	return days[day%week]
}

func count(visitors int64) string {
	if visitors == 1 {
		return "1 visitor"
	}
	return strconv.FormatInt(visitors, 10) + " visitors"
}
