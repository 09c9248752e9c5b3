package countminsketch

import (
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestMergeCloneReset(t *testing.T) {
	s := NewDefault()
	s.AddN("a", 65_535)
	clone := s.Clone()
	s.Reset()
	uassert.False(t, s.MightHave("a"))

	s.Add("a")
	uassert.NoError(t, s.Merge(clone))
	uassert.Equal(t, int64(65_536), s.Estimate("a"), "the carry crosses two planes")
	uassert.Equal(t, int64(65_535), clone.Estimate("a"))
}
