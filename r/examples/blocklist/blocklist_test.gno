package blocklist

import (
	"strconv"
	"strings"
	"testing"

	"gno.land/p/nt/testutils/v0"
	"gno.land/p/nt/uassert/v0"
	"gno.land/p/sketch/bloom/v0"
)

func startAfresh() {
	list.Reset()
	owner, awaited, missing = testutils.TestAddress("owner"), "", 0
}

// pieces returns a list of 30 keys that start with prefix, and "kept", in n pieces.
func pieces(prefix string, n int) [][]byte {
	filter := bloom.MustNew(capacity, fpr)
	filter.Add("kept")
	for i := 0; i < 30; i++ {
		filter.Add(prefix + strconv.Itoa(i))
	}
	result := make([][]byte, n)
	for i := range result {
		piece, err := filter.EncodePiece(i, n)
		if err != nil {
			panic(err)
		}
		result[i] = piece
	}
	return result
}

func shows(t *testing.T, path, text string) {
	t.Helper()
	page := Render(path)
	uassert.True(t, strings.Contains(page, text), "no "+text+" in "+page)
}

func TestAnUploadInAnyOrderReplacesTheList(cur realm, t *testing.T) {
	startAfresh()
	testing.SetRealm(testing.NewUserRealm(owner))
	shows(t, "", "Nothing has been uploaded yet")
	shows(t, "", "empty, and has room for 10,000 keys")
	LoadPiece(cross(cur), 0, 1, pieces("old", 1)[0])
	shows(t, "", "is complete")

	next := pieces("new", 3)
	for step, i := range []int{2, 2, 0, 1} {
		LoadPiece(cross(cur), i, 3, next[i])
		shows(t, "", []string{"lacks 2 pieces.", "lacks 2 pieces.", "lacks 1 piece.", "is complete"}[step])
		uassert.True(t, IsBlocked("kept"))
	}
	uassert.True(t, IsBlocked("new7"))
	uassert.False(t, IsBlocked("old7"))
	shows(t, "", "about 31 keys")
}

func TestAnUploadCanLeavePiecesOut(cur realm, t *testing.T) {
	startAfresh()
	testing.SetRealm(testing.NewUserRealm(owner))
	next := pieces("new", 3)
	ExpectPieces(cross(cur), "010")
	LoadPiece(cross(cur), 0, 3, next[0])
	uassert.Equal(t, 1, MissingPieces())
	uassert.AbortsContains(t, cur, "bloom:", func() { LoadPiece(cross(cur), 1, 3, []byte("junk")) })
	uassert.Equal(t, 1, MissingPieces())
	LoadPiece(cross(cur), 1, 3, next[1])
	shows(t, "", "is complete")

	// Pieces of another size say nothing of those that were awaited.
	ExpectPieces(cross(cur), "10")
	LoadPiece(cross(cur), 0, 3, next[0])
	uassert.Equal(t, 2, MissingPieces())
	uassert.AbortsContains(t, cur, "give a 1", func() { ExpectPieces(cross(cur), "1x0") })
}

func TestHalfAnUploadPromisesNothing(cur realm, t *testing.T) {
	startAfresh()
	testing.SetRealm(testing.NewUserRealm(owner))
	halves := pieces("new", 2)
	LoadPiece(cross(cur), 0, 2, halves[0])
	late := 0
	for IsBlocked("new" + strconv.Itoa(late)) {
		late++
	}
	path := "check?key=new" + strconv.Itoa(late)
	shows(t, path, "may still be on the new list")
	uassert.False(t, strings.Contains(Render(path), "by mistake") || strings.Contains(Render(path), "holds about"))

	LoadPiece(cross(cur), 1, 2, halves[1])
	shows(t, path, "**Blocked:**")
	shows(t, "check?key=other", "certainly not on the list")
	shows(t, "", "by mistake")
}

func TestLookingAKeyUp(cur realm, t *testing.T) {
	startAfresh()
	testing.SetRealm(testing.NewUserRealm(owner))
	Add(cross(cur), "R&D 1")
	shows(t, "", "about 1 key,")
	shows(t, "check?key=+R%26D+1+", "**Blocked:** `R&D 1`")
	shows(t, "check?key=R%E2%80%8B%26D+1", "**Not blocked:** `\"R\\u200b&D 1\"` (quoted as in Go")
	shows(t, "check?key=%60[a](b)", "**Not blocked:** `` `[a](b) ``")
	shows(t, "check?key=a", `name="Key"`)
	shows(t, "check?Key=R%26D+1", "**Blocked:**")
	shows(t, "check?key=%zz", "must be URL-escaped")
	shows(t, "check?key="+strings.Repeat("k", maxPathLen), "too long")
}

func TestAnAddressIsBlockedInEverySpelling(cur realm, t *testing.T) {
	const usual, withBech32m = "g1u7y667z64x2h7vc6fmpcprgey4ck233jaww9zq", "g1u7y667z64x2h7vc6fmpcprgey4ck233jgj7f8z"
	spellings := []string{usual, strings.ToUpper(usual), "G" + usual[1:], withBech32m, strings.ToUpper(withBech32m)}
	for _, added := range spellings {
		startAfresh()
		testing.SetRealm(testing.NewUserRealm(owner))
		Add(cross(cur), added)
		uassert.True(t, IsBlockedAsSpelled(usual), added)
	}
	for _, asked := range spellings {
		uassert.True(t, IsBlocked(asked), asked)
		shows(t, "check?key="+asked, "**Blocked:**")
	}

	other := strings.Repeat("K", len(usual))
	Add(cross(cur), other)
	uassert.True(t, IsBlockedAsSpelled(other), "a key that is no address must keep its capitals")
}
