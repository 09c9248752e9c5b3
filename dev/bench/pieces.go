package bench

import (
	"strconv"

	"gnosketch/dev/lab"
)

// The piece that is measured is one of enough to have about 5,000 keys.
const piecedKeys, pieceIndex, pieceCount = 100_000, 7, 20

func piece(structure encodable, i, n int) []byte {
	return must(structure.(interface {
		EncodePiece(i, n int) ([]byte, error)
	}).EncodePiece(i, n))
}

func (l Bench) pieceTable(tables Tables) {
	large := number(piecedKeys) + " keys"
	rows := [][]string{
		{"`EncodePiece`, from " + large}, {"`LoadPiece`, into an empty one"},
		{"`LoadPiece`, into " + large + ", where its range is empty"}, {"`LoadPiece`, into " + large + ", in place of as many"},
	}
	headers := []string{"Gas for each key of a piece"}
	for _, e := range exactKinds() {
		if e.remove == "" {
			continue
		}
		headers = append(headers, "`"+e.Package+"`")
		for i, gas := range l.pieceGas(e) {
			rows[i] = append(rows[i], number(gas))
		}
	}
	row := tables.add("pieces", headers...)
	for _, cells := range rows {
		row(cells...)
	}
}

// pieceGas returns the gas for each key, in the order of pieceTable's rows.
func (l Bench) pieceGas(e exactKind) []int64 {
	which := strconv.Itoa(pieceIndex) + ", " + strconv.Itoa(pieceCount)
	r := e.rig(l, "pieces", e.new, Op{"encode", "s.EncodePiece(" + which + ")"}, Op{"load", checked("s.LoadPiece(" + which + ", data)")})
	large := e.holding(lab.Addresses(11, piecedKeys))
	held, other := piece(large, pieceIndex, pieceCount), piece(e.holding(lab.Addresses(12, piecedKeys)), pieceIndex, pieceCount)
	record := len(large.Encode()) / piecedKeys
	each := func(op string, data, keys []byte) int64 { return r.setUp(op, "", data).Gas / int64(len(keys)/record) }

	r.setUp("New", "", nil)
	intoEmpty := each("load", other, other)
	r.mustDecode(large.Encode())
	encode, inPlace := each("encode", nil, held), each("load", other, other)
	r.setUp("load", "", piece(e.holding(nil), pieceIndex, pieceCount))
	return []int64{encode, intoEmpty, each("load", held, held), inPlace}
}
