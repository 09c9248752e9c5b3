package keyset

import (
	"encoding/hex"
	"strconv"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

func TestLeavesSplitAndJoin(t *testing.T) {
	s := New()
	for i := 0; i < 700; i++ {
		uassert.True(t, s.Add(strconv.Itoa(i)))
	}
	_, split := s.root.([]any)
	uassert.True(t, split)

	for i := 50; i < 700; i++ {
		uassert.True(t, s.Remove(strconv.Itoa(i)))
	}
	_, joined := s.root.(string)
	uassert.True(t, joined)
	uassert.Equal(t, 50, s.Len())
	for i := 0; i < 100; i++ {
		uassert.Equal(t, i < 50, s.Contains(strconv.Itoa(i)))
	}
}

func TestAnyStringIsAKey(t *testing.T) {
	s := New()
	uassert.False(t, s.Contains("") || s.Remove(""))
	uassert.True(t, s.Add("") && s.Add("\x00") && s.Add("\xff"))
	uassert.False(t, s.Add(""))
	uassert.Equal(t, 3, s.Len())
}

func TestMergeAndClone(t *testing.T) {
	s, other := New(), New()
	s.Add("a")
	other.Add("a")
	other.Add("b")
	clone := s.Clone()
	uassert.NoError(t, s.Merge(other))
	uassert.ErrorIs(t, s.Merge(nil), ErrNil)
	other.Reset()
	uassert.True(t, s.Contains("b") && !clone.Contains("b") && !other.Contains("b"))
	uassert.Equal(t, 2, s.Len())
}

// The bytes come from a separate implementation of docs/encoding.md.
func TestGoldenEncoding(t *testing.T) {
	const golden = "67737302022bd806c97f0e00af1a1fc3328fa763a9269723c881b637d8fcd2c6da6359e6963113a1170de795e4"
	s := New()
	s.Add("bob")
	s.Add("alice")
	uassert.Equal(t, golden, hex.EncodeToString(s.Encode()))

	data, _ := hex.DecodeString(golden)
	decoded, err := Decode(data)
	uassert.NoError(t, err)
	uassert.True(t, decoded.Contains("alice") && decoded.Contains("bob"))
	uassert.ErrorIs(t, decoded.MergeEncoded(data[:len(data)-1]), ErrCorrupt)
}

func TestGoldenPiece(t *testing.T) {
	const golden = "6773530201020181b637d8fcd2c6da6359e6963113a1170de795e4"
	s := New()
	s.Add("bob")
	s.Add("alice")
	piece, err := s.EncodePiece(1, 2)
	uassert.NoError(t, err)
	uassert.Equal(t, golden, hex.EncodeToString(piece))
	uassert.ErrorIs(t, s.LoadPiece(0, 2, piece), ErrBadPiece)
}
