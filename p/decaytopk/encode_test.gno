package decaytopk

import (
	"encoding/hex"
	"testing"

	"gno.land/p/nt/uassert/v0"
)

// Users have stored bytes like these. They must decode in every later version.
func TestGoldenEncoding(t *testing.T) {
	const golden = "67737401" + "020a0f030102" + // header
		"00000000000000036ea09e667f3bcc81" + "00000000000000025000000000000000" + // total, floor
		"00000000000000027d413cccfe779903" + "00000000000000015a827999fcef3207" + "0163" + // c
		"00000000000000026000000000000000" + "00000000000000026000000000000000" + "0162" // b
	table, _ := New(2, 10)
	table.AddN("a", 5, 0)
	table.AddN("b", 3, 10)
	table.Add("c", 15)
	uassert.Equal(t, golden, hex.EncodeToString(table.Encode()))

	data, _ := hex.DecodeString(golden)
	decoded, err := Decode(data)
	uassert.NoError(t, err)
	uassert.True(t, decoded.Estimate("c", 15) == Entry{Key: "c", Upper: 2768, Lower: 1000})
	evicted, _ := decoded.Add("d", 15)
	uassert.Equal(t, "b", evicted)

	_, err = Decode(data[:len(data)-1])
	uassert.ErrorIs(t, err, ErrCorrupt)
}
