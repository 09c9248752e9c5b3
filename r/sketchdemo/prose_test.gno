package sketchdemo

import (
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestProse(t *testing.T) {
	for _, c := range [][2]string{
		{"999", commas(999)}, {"1,234,567", commas(1234567)},
		{"1 key", counted(1, "key")}, {"0 keys", counted(0, "key")},
		{"once", times(1, 1)}, {"at most once", times(0, 1)}, {"1 to 1,000 times", times(1, 1000)},
		{"707.26", weight(707_261, 707_264)}, {"1.99 to 2.11", weight(1999, 2101)},
		{"at most 0.52", weight(3, 511)}, {"under 0.01", weight(0, 9)},
		{"12.35%", percent(0.12346)}, {"0.01 GNOT", gnot(1)},
		{"a", series([]string{"a"})}, {"a, b and c", series([]string{"a", "b", "c"})},
	} {
		uassert.Equal(t, c[0], c[1])
	}
}
