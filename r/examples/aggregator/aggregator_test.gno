package aggregator

import (
	"math"
	"strings"
	"testing"

	"gno.land/p/nt/testutils/v0"
	"gno.land/p/nt/uassert/v0"
	"gno.land/p/sketch/countminsketch/v0"
)

func snapshot(width int, views int64) string {
	s := countminsketch.MustNew(width, 4)
	s.AddN("home", views)
	return string(s.Encode())
}

func TestSnapshots(cur realm, t *testing.T) {
	owner = testutils.TestAddress("owner")
	testing.SetRealm(testing.NewUserRealm(owner))
	for _, path := range []string{"gno.land/r/test/east", "gno.land/r/test/idle", "gno.land/r/test/west"} {
		AddShard(cross(cur), path)
	}

	testing.SetRealm(testing.NewCodeRealm("gno.land/r/test/east"))
	Submit(cross(cur), snapshot(256, 3))
	Submit(cross(cur), snapshot(256, 5))
	testing.SetRealm(testing.NewCodeRealm("gno.land/r/test/west"))
	Submit(cross(cur), snapshot(256, 10))
	uassert.Equal(t, int64(15), Estimate("home"))
	uassert.Equal(t, snapshot(256, 15), Sum())

	uassert.AbortsContains(t, cur, "256 by 4", func() { Submit(cross(cur), snapshot(255, 1)) })
	uassert.AbortsContains(t, cur, "result of Encode", func() { Submit(cross(cur), snapshot(256, 1)+"\x00") })
	uassert.Equal(t, int64(15), Estimate("home"))

	Submit(cross(cur), snapshot(256, 1))
	uassert.True(t, strings.Contains(Render(""), "east`: 5 arrivals\n- `gno.land/r/test/idle`: no arrivals yet\n- `gno.land/r/test/west`: 1 arrival\n"))

	Submit(cross(cur), snapshot(256, math.MaxInt64))
	uassert.Equal(t, int64(math.MaxInt64), Estimate("home"))

	testing.SetRealm(testing.NewUserRealm(owner))
	RemoveShard(cross(cur), "gno.land/r/test/west")
	uassert.Equal(t, int64(5), Estimate("home"))
}

func TestAShardListedInCapitalsCanSubmit(cur realm, t *testing.T) {
	const author = "g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq"
	path, typed := "gno.land/r/"+author+"/shard", "gno.land/r/"+strings.ToUpper(author)+"/shard"
	owner = testutils.TestAddress("owner")
	testing.SetRealm(testing.NewUserRealm(owner))
	AddShard(cross(cur), typed)
	before := Estimate("home")

	testing.SetRealm(testing.NewCodeRealm(path))
	Submit(cross(cur), snapshot(256, 3))
	uassert.Equal(t, before+3, Estimate("home"))

	testing.SetRealm(testing.NewUserRealm(owner))
	RemoveShard(cross(cur), typed)
	uassert.Equal(t, before, Estimate("home"))
}
