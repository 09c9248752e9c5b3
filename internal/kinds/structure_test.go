package kinds

import (
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom"
	"gnosketch/go/countminsketch"
	"gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
	"gnosketch/go/throttle"
)

// push saves no copy of what is empty.
func TestOneKeyMakesAnyKindNotEmpty(t *testing.T) {
	filter, sketch, table, distinct := bloom.MustNew(1_000_000, 0.01), countminsketch.NewDefault(), decaytopk.MustNew(8, 10), hyperloglog.NewDefault()
	limiter, set, counts := throttle.MustNew(8, 3, 10), keyset.New(), keycount.New()
	check := func(isEmpty bool) {
		for _, structure := range []interface{ Encode() []byte }{filter, sketch, table, distinct, limiter, set, counts} {
			s, err := Open(structure.Encode(), Latest)
			require.NoError(t, err)
			require.Equal(t, isEmpty, s.IsEmpty, s.Kind.Name)
		}
	}
	check(true)
	filter.Add("k")
	sketch.Add("k")
	table.Add("k", 1)
	distinct.Add("k")
	limiter.Allow("k", 1)
	set.Add("k")
	counts.Add("k")
	check(false)
}
