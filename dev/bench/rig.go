// Package bench measures the packages and their baselines in real transactions,
// and their accuracy as Go.
package bench

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gnolang/gno/tm2/pkg/std"

	"gnosketch/dev/lab"
	"gnosketch/internal/chain"
	"gnosketch/internal/gnopkg"
)

// Bench takes its measurements on a lab's node.
type Bench struct{ *lab.Lab }

// Op is a named statement in a rig's realm. It can use the imported package as
// x, the variables s, other and result of the subject's type, the bytes blob
// and data, key and height.
type Op struct{ Name, Code string }

// rig is a realm that runs one Op a transaction. Every rig has the same
// declarations, so that the floor's differs from the others only in its work.
type rig struct {
	bench  Bench
	path   string
	ops    []Op
	height int64
}

func (l Bench) rig(name, imports, typeName string, ops ...Op) *rig {
	name = fmt.Sprintf("rig%08x", crc32.ChecksumIEEE([]byte(name)))
	var cases strings.Builder
	for i, op := range ops {
		fmt.Fprintf(&cases, "case %d:\n%s\n", i, op.Code)
	}
	r := &rig{bench: l, path: "gno.land/r/bench/" + name, ops: ops}
	l.Deploy(gnopkg.Inline(r.path, fmt.Sprintf(`package %s
%s
var s, other, result %s
var blob []byte
func Do(cur realm, op int, key string, height int64, data []byte) {
switch op {
%s}
}`, name, imports, typeName, cases.String())))
	return r
}

// In place of a transaction's gas.
const (
	overBlock   = math.MaxInt64 // it does not fit in a block
	notMeasured = 0
)

// run sends an Op, a block later than the last as far as the Op can tell.
func (r *rig) run(name, key string, data []byte) chain.Receipt {
	r.height++
	op := slices.IndexFunc(r.ops, func(op Op) bool { return op.Name == name })
	if op < 0 {
		panic("no operation " + name)
	}
	receipt, err := r.bench.Call(context.Background(), r.path, "Do",
		strconv.Itoa(op), key, strconv.FormatInt(r.height, 10), base64.StdEncoding.EncodeToString(data))
	if errors.As(err, &std.OutOfGasError{}) {
		return chain.Receipt{Gas: overBlock}
	}
	return must(receipt, err)
}

// setUp is run for an Op that must fit.
func (r *rig) setUp(name, key string, data []byte) chain.Receipt {
	receipt := r.run(name, key, data)
	if receipt.Gas == overBlock {
		panic(name + " does not fit in a block")
	}
	return receipt
}

// The Ops that decode needs.
var appendBlob, decodeBlob = Op{"append", "blob = []byte(string(blob) + string(data))"}, Op{"Decode", "s, _ = x.Decode(blob); blob = nil"}

// upload appends bytes of any size to blob.
func (r *rig) upload(data []byte) {
	for chunk := range slices.Chunk(data, 500_000) {
		r.setUp(appendBlob.Name, "", chunk)
	}
}

// decode makes s from an encoding, and reports whether that fitted in a block.
func (r *rig) decode(encoding []byte) bool {
	r.upload(encoding)
	return r.run(decodeBlob.Name, "", nil).Gas != overBlock
}

func (r *rig) mustDecode(encoding []byte) {
	r.upload(encoding)
	r.setUp(decodeBlob.Name, "", nil)
}

// medians runs ops in turn on each of five fresh addresses.
func (r *rig) medians(ops []Op) map[string]int64 {
	samples := map[string][]int64{}
	for _, key := range lab.Addresses(1, 5) {
		for _, op := range ops {
			samples[op.Name] = append(samples[op.Name], r.run(op.Name, key, nil).Gas)
		}
	}
	medians := map[string]int64{}
	for name, gas := range samples {
		slices.Sort(gas)
		medians[name] = gas[len(gas)/2]
	}
	return medians
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
