package dedupe

import (
	"chain/runtime"
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/uassert/v0"
	"gno.land/p/sketch/bloom/window/v0"
)

func TestOverfullIsSaid(cur realm, t *testing.T) {
	Submit(cross(cur), "first", "")
	seen = window.MustNew(2, fpr, period)
	for i := 0; i < 100; i++ {
		seen.Add(strconv.Itoa(i), runtime.ChainHeight())
	}
	uassert.AbortsContains(t, cur, "overfull", func() { Submit(cross(cur), "new", "") })
	uassert.True(t, strings.Contains(Render(""), "overfull"))
	uassert.Equal(t, 1, accepted)
}
