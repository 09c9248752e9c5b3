package visitors

import (
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/testutils/v0"
	"gno.land/p/nt/uassert/v0"
)

func TestAgainstExactSets(cur realm, t *testing.T) {
	uassert.True(t, strings.Contains(Render(""), "Nobody has visited yet"))

	// Small counts are exact. The gaps are of no day, of some, of a week and of years.
	cameOn, everyone := map[int64]map[int]bool{}, map[int]bool{}
	for step, day := range []int64{0, 0, 1, 2, 5, 6, 7, 8, 11, 17, 24, 25, 33, 5000, 5003} {
		testing.SetHeight(day*dayLength + int64(1+step))
		for round := 0; round < 2; round++ { // before the day's first visit too
			inWeek := map[int]bool{}
			for ago := int64(0); ago < week; ago++ {
				uassert.Equal(t, int64(len(cameOn[day-ago])), Day(ago))
				for user := range cameOn[day-ago] {
					inWeek[user] = true
				}
			}
			uassert.Equal(t, int64(len(inWeek)), Week())
			uassert.Equal(t, int64(len(everyone)), Total())

			if cameOn[day] == nil {
				cameOn[day] = map[int]bool{}
			}
			for user := step; user <= step+step%4; user++ {
				testing.SetRealm(testing.NewUserRealm(testutils.TestAddress("user" + strconv.Itoa(user))))
				Visit(cross(cur))
				cameOn[day][user], everyone[user] = true, true
			}
		}
	}
	uassert.PanicsContains(t, cur, "0 to 6", func() { Day(7) })
	uassert.PanicsContains(t, cur, "0 to 6", func() { Day(-1) })
}
