package monoid

import (
	"testing"

	"gno.land/p/nt/uassert/v0"
	"gno.land/p/sketch/bloom/v0"
)

func TestLaws(t *testing.T) {
	m := Bloom()
	combine := func(a, b []byte) []byte {
		union, err := m.Combine(a, b)
		uassert.NoError(t, err)
		return union
	}
	values := [][]byte{m.Identity(), Single("a"), combine(Single("a"), Single("b"))}
	for _, a := range values {
		uassert.True(t, Equal(a, combine(a, m.Identity())), "identity")
		uassert.True(t, Equal(a, combine(a, a)), "idempotent")
		for _, b := range values {
			uassert.True(t, Equal(combine(a, b), combine(b, a)), "commutative")
			c := Single("c")
			uassert.True(t, Equal(combine(combine(a, b), c), combine(a, combine(b, c))), "associative")
		}
	}
}

func TestBloomIsTheDefaultShape(t *testing.T) {
	sized, _ := NewWithCapacity(bloom.DefaultCapacity, bloom.DefaultFPR)
	uassert.True(t, sized == Bloom())
}

func TestReports(t *testing.T) {
	a := Single("a")
	small, _ := NewSingle(100, 0.01, "a")
	for _, c := range []struct {
		left, right, want []byte
		err               error
	}{
		{[]byte("junk"), a, a, bloom.ErrCorrupt},
		{small, a, small, bloom.ErrShape},
		{small, nil, small, ErrUndeclared},
	} {
		got, err := Bloom().Combine(c.left, c.right)
		uassert.ErrorIs(t, err, c.err)
		uassert.True(t, Equal(c.want, got))
	}
}
