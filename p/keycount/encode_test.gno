package keycount

import (
	"encoding/hex"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// The bytes come from a separate implementation of docs/encoding.md.
const (
	golden      = "67736b02022bd806c97f0e00af1a1fc3328fa763a9269723c8000000000000012c81b637d8fcd2c6da6359e6963113a1170de795e40000000000000001"
	goldenPiece = "67734b0201020181b637d8fcd2c6da6359e6963113a1170de795e40000000000000001"
)

func TestGoldenEncoding(t *testing.T) {
	c := New()
	c.Add("bob")
	c.AddN("alice", 300)
	uassert.Equal(t, golden, hex.EncodeToString(c.Encode()))
	piece, err := c.EncodePiece(1, 2)
	uassert.NoError(t, err)
	uassert.Equal(t, goldenPiece, hex.EncodeToString(piece))

	data, _ := hex.DecodeString(golden)
	decoded, err := Decode(data)
	uassert.NoError(t, err)
	uassert.True(t, decoded.Get("alice") == 300 && decoded.Get("bob") == 1)
	_, err = Decode(data[:len(data)-1])
	uassert.ErrorIs(t, err, ErrCorrupt)
}

func TestAPieceGoesOnlyToItsPlace(t *testing.T) {
	c := New()
	c.Add("alice")
	c.AddN("bob", 9)
	piece, _ := hex.DecodeString(goldenPiece)
	uassert.ErrorIs(t, c.LoadPiece(0, 2, piece), ErrBadPiece)
	uassert.ErrorIs(t, c.LoadPiece(1, 2, c.Encode()), ErrCorrupt)
	uassert.NoError(t, c.LoadPiece(1, 2, piece))
	uassert.True(t, c.Get("alice") == 1 && c.Get("bob") == 1)
}
