package trending

import (
	"strings"
	"testing"

	"gno.land/p/nt/testutils/v0"
	"gno.land/p/nt/uassert/v0"
)

func TestModeration(cur realm, t *testing.T) {
	moderator = testutils.TestAddress("moderator")
	testing.SetRealm(testing.NewUserRealm(moderator))
	Vote(cross(cur), "spam")
	Vote(cross(cur), "spam")
	Ban(cross(cur), "spam")
	uassert.False(t, strings.Contains(Render(""), "spam"))
	uassert.AbortsWithMessage(t, cur, "this tag is banned", func() { Vote(cross(cur), "spam") })

	Unban(cross(cur), "spam")
	Vote(cross(cur), "spam")
	uassert.True(t, strings.Contains(Render(""), "1. `spam`: at least 1.0"))
}
