package kinds

// The encoding of a set or of counts is a header, and then a record for each key in
// the order of their digests. docs/encoding.md fixes that for good.

import (
	"encoding/binary"
	"math/big"

	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
)

// Sizes in bytes.
const (
	magicBytes  = 4 // "gs", the kind's tag and the format
	digestBytes = 20

	setRecord    = digestBytes
	countsRecord = digestBytes + 8
)

// records are those of an encoding that has been decoded once, and so is sound.
type records struct {
	data []byte
	size int
}

// recordsIn skips a header that has that many numbers.
func recordsIn(data []byte, numbers, size int) records {
	data = data[magicBytes:]
	for range numbers {
		_, length := binary.Uvarint(data)
		data = data[length:]
	}
	return records{data, size}
}

func (r records) len() int { return len(r.data) / r.size }

func (r records) digest(i int) []byte { return r.data[i*r.size:][:digestBytes] }

// count is 1 for each key of a set.
func (r records) count(i int) uint64 {
	if r.size == setRecord {
		return 1
	}
	return binary.BigEndian.Uint64(r.data[i*r.size+digestBytes:])
}

// sum can pass 2^64.
func (r records) sum() *big.Int {
	var sum, count big.Int
	for i := range r.len() {
		sum.Add(&sum, count.SetUint64(r.count(i)))
	}
	return &sum
}

type keyed interface {
	Content
	Len() int
}

// exactContent is a set or counts with an Encode that needs no memory but its result.
// Their own joins strings, which saves gas, and holds the largest encoding four times over.
type exactContent struct {
	keyed
	magic      []byte
	recordSize int
}

func wrapSet(set *keyset.Set) exactContent {
	return exactContent{set, keyset.New().Encode()[:magicBytes], setRecord}
}

func wrapCounts(counts *keycount.Counts) exactContent {
	return exactContent{counts, keycount.New().Encode()[:magicBytes], countsRecord}
}

func newSet() Content    { return wrapSet(keyset.New()) }
func newCounts() Content { return wrapCounts(keycount.New()) }

func (c exactContent) Encode() []byte {
	const keysInPiece, numbersOfPiece = 4096, 3
	data := make([]byte, 0, magicBytes+binary.MaxVarintLen64+c.Len()*c.recordSize)
	data = append(data, c.magic...)
	data = binary.AppendUvarint(data, uint64(c.Len()))
	n := 1 + c.Len()/keysInPiece
	for i := range n {
		piece, _ := c.EncodePiece(i, n) // i is under n
		data = append(data, recordsIn(piece, numbersOfPiece, c.recordSize).data...)
	}
	return data
}
