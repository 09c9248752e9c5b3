package ui

import (
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestProse(t *testing.T) {
	for _, c := range [][2]string{
		{"999", Commas(999)}, {"1,234,567", Commas(1234567)},
		{"1 key", Counted(1, "key")}, {"0 keys", Counted(0, "key")},
		{"once", Times(1, 1)}, {"at most once", Times(0, 1)}, {"1 to 1,000 times", Times(1, 1000)},
		{"707.26", Weight(707_261, 707_264)}, {"1.99 to 2.11", Weight(1999, 2101)},
		{"at most 0.52", Weight(3, 511)}, {"under 0.01", Weight(0, 9)},
		{"12.35%", Percent(0.12346)},
		{"a", Series([]string{"a"})}, {"a, b and c", Series([]string{"a", "b", "c"})},
	} {
		uassert.Equal(t, c[0], c[1])
	}
}
