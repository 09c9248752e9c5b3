package countminsketch

import (
	"encoding/hex"
	"strconv"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// Users have stored bytes like these. They must decode in every later version.
func TestGoldenEncodings(t *testing.T) {
	single := NewDefault()
	single.Add("alice")
	seeded, _ := NewWith(Config{Width: 131, Depth: 2, Seed: 7})
	seeded.AddN("alice", 300)
	seeded.Add("bob")
	dense, _ := NewWith(Config{Width: 8, Depth: 2, CounterBits: 16})
	for i := 0; i < 12; i++ {
		dense.AddN(strconv.Itoa(i), int64(29*i+7))
	}

	for golden, s := range map[string]*Sketch{
		"677363018002044000000100010018000400a8036005a80680":                                                     single,
		"67736301830102400007ad02000200080008000a000b000d007002aa02ab02ad02f000090002000802a8":                   seeded,
		"677363010802100000ce0f000200000000ef3c82f60c00b56a46547b07e5980035000100070009002000380040004800600079": dense,
	} {
		uassert.Equal(t, golden, hex.EncodeToString(s.Encode()))
		data, _ := hex.DecodeString(golden)
		decoded, err := Decode(data)
		uassert.NoError(t, err)
		uassert.True(t, s.Config() == decoded.Config())
		uassert.Equal(t, s.Estimate("alice"), decoded.Estimate("alice"))
		uassert.Equal(t, golden, hex.EncodeToString(decoded.Encode()))

		_, err = Decode(data[:len(data)-1])
		uassert.ErrorIs(t, err, ErrCorrupt)
	}
}
