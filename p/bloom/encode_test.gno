package bloom

import (
	"encoding/hex"
	"strconv"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// Users have stored bytes like these. They must decode in every later version.
func TestGoldenEncodings(t *testing.T) {
	for hash, goldens := range [][]string{
		FNV1a: {
			"6773620288d13a0700000001000f00070fa82079300d426a474052ad52eb",
			"67736202804b07050000010000000e00be0dc80f50106a1445197a1c6a1eb31ee1229f23c323ef25322542",
			"677362026807000000010000000039184077807ef1270fa79b8602",
		},
		SHA256: { // in format 1
			"6773620188d13a070000010009000702f804a50e73203d39155d84602f",
			"67736201804b070500010000000e019f02d1031b034a0359073c08b20e1117fe19ac1d86201b24782502",
			"677362016807000001000000009ba4b44c9b35a343d12953883a",
		},
	} {
		single, _ := NewWith(Config{Capacity: DefaultCapacity, FPR: DefaultFPR, Hash: hash})
		single.Add("alice")
		seeded, _ := NewWith(Config{Capacity: 1000, FPR: 0.01, Seed: 5, Hash: hash})
		seeded.Add("0")
		seeded.Add("1")
		dense, _ := NewWith(Config{Capacity: 10, FPR: 0.01, Hash: hash})
		for i := 0; i < 10; i++ {
			dense.Add(strconv.Itoa(i))
		}

		for i, want := range []*Filter{single, seeded, dense} {
			data, _ := hex.DecodeString(goldens[i])
			decoded, err := Decode(data)
			uassert.NoError(t, err)
			uassert.Equal(t, hex.EncodeToString(want.Encode()), hex.EncodeToString(decoded.Encode()))
			if hash == FNV1a {
				uassert.Equal(t, goldens[i], hex.EncodeToString(want.Encode()))
			}

			_, err = Decode(data[:len(data)-1])
			uassert.ErrorIs(t, err, ErrCorrupt)
		}
	}
}

func TestPieces(t *testing.T) {
	live, next := holding("kept", "dropped"), holding("kept", "added")
	for i := 2; i >= 0; i-- {
		piece, err := next.EncodePiece(i, 3)
		uassert.NoError(t, err)
		uassert.NoError(t, live.LoadPiece(i, 3, piece))
		uassert.True(t, live.Contains("kept"))
	}
	uassert.True(t, live.Equal(next) && !live.Contains("dropped"))
	uassert.ErrorIs(t, live.LoadPiece(3, 3, next.Encode()), ErrBadPiece)
}

func TestAPieceInTheWrongPlaceIsRefused(t *testing.T) {
	f := MustNew(2500, 0.01) // two pages
	for i := 0; i < 120; i++ {
		f.Add(strconv.Itoa(i))
	}
	half, _ := f.EncodePiece(0, 2)
	uassert.ErrorIs(t, f.LoadPiece(0, 1, half), ErrBadPiece)
	uassert.NoError(t, f.LoadPiece(0, 2, half))
}

func TestHashing(t *testing.T) {
	for _, want := range []int{FNV1a, SHA256} {
		f, _ := NewWith(Config{Capacity: 1, FPR: 0.5, Seed: 7, Hash: want})
		hash, seed := f.Hashing()
		uassert.True(t, hash == want && seed == 7)
	}
}
