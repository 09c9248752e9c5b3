package bloom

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
	seeded, _ := NewWith(Config{Capacity: 1000, FPR: 0.01, Seed: 5})
	seeded.Add("0")
	seeded.Add("1")
	dense, _ := New(10, 0.01)
	for i := 0; i < 10; i++ {
		dense.Add(strconv.Itoa(i))
	}

	for golden, f := range map[string]*Filter{
		"6773620188d13a070000010009000702f804a50e73203d39155d84602f":                           single,
		"67736201804b070500010000000e019f02d1031b034a0359073c08b20e1117fe19ac1d86201b24782502": seeded,
		"677362016807000001000000009ba4b44c9b35a343d12953883a":                                 dense,
	} {
		uassert.Equal(t, golden, hex.EncodeToString(f.Encode()))
		data, _ := hex.DecodeString(golden)
		decoded, err := Decode(data)
		uassert.NoError(t, err)
		uassert.True(t, f.Equal(decoded))

		_, err = Decode(data[:len(data)-1])
		uassert.ErrorIs(t, err, ErrCorrupt)
	}
}
