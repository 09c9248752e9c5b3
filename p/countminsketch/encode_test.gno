package countminsketch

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
			"67736302800204400000010000010000000401c8035804900668",
			"67736302830102400007ad020000030000000601ba01bb01bd0372037303750001000201b8037000080002000002c0",
			"677363020802100000ce0f0000020000000054180000486aefc1de483c0c5e4db5000001000800000009002800380040005100580068",
		},
		SHA256: { // in format 1
			"677363018002044000000100010018000400a8036005a80680",
			"67736301830102400007ad02000200080008000a000b000d007002aa02ab02ad02f000090002000802a8",
			"677363010802100000ce0f000200000000ef3c82f60c00b56a46547b07e5980035000100070009002000380040004800600079",
		},
	} {
		single, _ := NewWith(Config{Width: 256, Depth: 4, Hash: hash})
		single.Add("alice")
		seeded, _ := NewWith(Config{Width: 131, Depth: 2, Seed: 7, Hash: hash})
		seeded.AddN("alice", 300)
		seeded.Add("bob")
		dense, _ := NewWith(Config{Width: 8, Depth: 2, CounterBits: 16, Hash: hash})
		for i := 0; i < 12; i++ {
			dense.AddN(strconv.Itoa(i), int64(29*i+7))
		}

		for i, want := range []*Sketch{single, seeded, dense} {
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
