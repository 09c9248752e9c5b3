package hyperloglog

import (
	"encoding/hex"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// Precision 4 with alice, bob and carol. Users store such bytes, so they must always decode.
const golden = "677368020400" + "00000300000001000000000002000000"

func TestGoldenEncoding(t *testing.T) {
	s := MustNew(4)
	for _, key := range []string{"alice", "bob", "carol"} {
		s.Add(key)
	}
	uassert.Equal(t, golden, hex.EncodeToString(s.Encode()))
	decoded, err := Decode(s.Encode())
	uassert.NoError(t, err)
	assertSame(t, s, decoded)
}

func TestCorruptBytesChangeNothing(t *testing.T) {
	for name, text := range map[string]string{
		"empty":           "",
		"cut":             golden[:len(golden)-2],
		"too long":        golden + "00",
		"format 1":        "67736801" + golden[8:],
		"another kind":    "67736202" + golden[8:],
		"precision 3":     "677368020300" + golden[12:28],
		"precision 68":    "677368024400" + golden[12:],
		"a padded varint": "67736802048000" + golden[12:],
		"rank 45":         golden[:len(golden)-2] + "2d",
	} {
		data, _ := hex.DecodeString(text)
		_, err := Decode(data)
		uassert.ErrorIs(t, err, ErrCorrupt, name)
		s := MustNew(4)
		uassert.ErrorIs(t, s.MergeEncoded(data), ErrCorrupt, name)
		assertSame(t, MustNew(4), s)
	}
}

func TestMergeEncoded(t *testing.T) {
	s := sketchOf(0, 50)
	uassert.NoError(t, s.MergeEncoded(sketchOf(25, 100).Encode()))
	uassert.ErrorIs(t, s.MergeEncoded(MustNew(4).Encode()), ErrShape)
	assertSame(t, sketchOf(0, 100), s)
}
