package upload

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/internal/kinds"
)

func opened(t *testing.T, structure interface{ Encode() []byte }) kinds.Structure {
	s, err := kinds.Open(structure.Encode(), kinds.Latest)
	require.NoError(t, err)
	return s
}

func planned(t *testing.T, request Request) Plan {
	plan, err := New(request)
	require.NoError(t, err)
	return plan
}

// setOf has the keys from up to to.
func setOf(from, to int) *keyset.Set {
	set := keyset.New()
	for i := from; i < to; i++ {
		set.Add(strconv.Itoa(i))
	}
	return set
}

func filterOf(capacity, from, to int) *bloom.Filter {
	filter := bloom.MustNew(capacity, 0.001)
	for i := from; i < to; i++ {
		filter.Add(strconv.Itoa(i))
	}
	return filter
}

// countsOf has that many keys with one count, but for some changes.
func countsOf(keys int, count int64, changes map[int]int64) *keycount.Counts {
	counts := keycount.New()
	for i := range keys {
		counts.Set(strconv.Itoa(i), count)
	}
	for i, count := range changes {
		counts.Set(strconv.Itoa(i), count)
	}
	return counts
}

func TestThePlanSaysWhatChanges(t *testing.T) {
	for want, c := range map[string][2]interface{ Encode() []byte }{
		`^20 of its 500 keys would go, and 30 would come$`:                             {setOf(0, 500), setOf(20, 530)},
		`^500 of its 500 keys would go, and 0 would come$`:                             {setOf(0, 500), keyset.New()},
		`^about (19|2[01]) of its (49|50)\d keys would go, and (29|3[01]) would come$`: {filterOf(2000, 0, 500), filterOf(2000, 20, 530)},
		`^about 0 of its (49|50)\d keys would go, and 1 would come$`:                   {filterOf(2000, 0, 500), filterOf(2000, 0, 501)},
		`^no key would go, but .* too full`:                                            {filterOf(20, 0, 5), filterOf(20, 0, 5000)},
		`^any number of keys may go`:                                                   {filterOf(20, 0, 5000), filterOf(20, 0, 5)},
		`^1 of its 20 keys would go, and 2 would come; 1 would fall, and 2 would rise.\n.* from 5,120 to 5,121$`: {
			countsOf(20, 256, nil), countsOf(20, 256, map[int]int64{0: 0, 1: 255, 2: 257, 4: 511, 20: 1, 21: 1}),
		},
		`1,000 would rise.\nThe sum of the counts would go from 10,000,000,000,000,000 to 9,000,000,000,000,000,000,000$`: {
			countsOf(1000, 1e13, nil), countsOf(1000, 9e18, nil),
		},
	} {
		plan := planned(t, Request{Old: opened(t, c[0]), Next: opened(t, c[1])})
		require.Regexp(t, want, plan.Change.String())
	}
}

func TestANilVariableIsEmptyButNotTheSame(t *testing.T) {
	plan := planned(t, Request{Next: opened(t, filterOf(100, 0, 5)), InPieces: true})
	require.Equal(t, kinds.Change{Come: 5, IsEstimate: true}, *plan.Change)
	require.Len(t, plan.Steps, 1)

	empty := opened(t, keyset.New())
	require.Len(t, planned(t, Request{Next: empty}).Steps, 1)
	require.Empty(t, planned(t, Request{Old: empty, Next: empty}).Steps)
}
