package bench

import (
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/gnolang/gno/gnovm/pkg/gnolang"
)

// breakdown is where a transaction's gas went.
type breakdown struct {
	code    int64 // loading packages, files, functions and types
	objects int64 // the flat price of each read and write of the realm's objects
	bytes   int64 // their price by the byte
	cpu     int64 // instructions and allocation, and the rest that the store does not see
	total   int64
}

var traceLine = regexp.MustCompile(`op=(\S+) +gas=(\d+) .*key_str=(.*)`)

// trace runs an Op and reads gno's record of its store accesses, which a binary
// built with the tag gastrace writes to the file that GAS_TRACE names.
func (r *rig) trace(op, key string) breakdown {
	const readFlat, writeFlat = 59_000, 24_000
	file := must(os.Open(os.Getenv("GAS_TRACE")))
	defer file.Close()
	must(file.Seek(0, io.SeekEnd))
	b := breakdown{total: r.setUp(op, key, nil).Gas}
	_, record, _ := strings.Cut(string(must(io.ReadAll(file))), "GAS_TX_START mode=deliver")
	record, _, _ = strings.Cut(record, "GAS_TX_END")

	own, _, _ := strings.Cut(gnolang.ObjectIDFromPkgPath(r.path).String(), ":")
	b.cpu = b.total
	for _, access := range traceLine.FindAllStringSubmatch(record, -1) {
		kind, gas, key := access[1], must(strconv.ParseInt(access[2], 10, 64)), access[3]
		if kind == "REFUND" {
			gas = -gas
		}
		b.cpu -= gas
		switch {
		case strings.HasPrefix(key, "oid:"+own):
			flat := map[string]int64{"GET": readFlat, "SET": writeFlat, "REFUND": -writeFlat}[kind]
			b.objects, b.bytes = b.objects+flat, b.bytes+gas-flat
		case strings.HasPrefix(key, "oid:") || strings.HasPrefix(key, "tid:"):
			b.code += gas
		}
	}
	return b
}
