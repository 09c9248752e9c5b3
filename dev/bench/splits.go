package bench

// Decode and LoadPiece leave a tree's leaves full, so the next new keys split them.

import (
	"log"
	"strconv"

	"gnosketch/dev/lab"
)

const (
	loadedKeys = 96_000 // a whole number of full leaves, for each kind
	laterKeys  = 100

	leastSplitBytes = 300 // a new leaf takes more than this, and a record far less
)

func (l Bench) splitTable(tables Tables) {
	row := tables.add("splits", "Structure", "Filled by", "New keys that split a leaf", "Mean gas", "Mean bytes")
	for _, e := range exactKinds() {
		log.Println("measuring the splits of", e.Package)
		full := e.holding(lab.Addresses(11, loadedKeys))
		var loading []Op
		if e.remove != "" {
			loading = []Op{e.new, {"load", "i := int(key[0] - '0'); " + checked("s.LoadPiece(i, "+strconv.Itoa(uploadPieces)+", data)")}}
		}
		r := e.rig(l, "splits", loading...)
		r.mustDecode(full.Encode())
		row(append([]string{e.Package, "`Decode`"}, r.addLaterKeys()...)...)
		if loading == nil {
			continue
		}
		r.setUp("New", "", nil)
		for i := range uploadPieces {
			r.setUp("load", strconv.Itoa(i), piece(full, i, uploadPieces))
		}
		row(append([]string{e.Package, number(uploadPieces) + " pieces"}, r.addLaterKeys()...)...)
	}
}

// addLaterKeys adds one new key a transaction, and returns the figures of splitTable.
func (r *rig) addLaterKeys() []string {
	var splits, gas, bytes int64
	for _, key := range lab.Addresses(12, laterKeys) {
		receipt := r.setUp("add", key, nil)
		gas += receipt.Gas
		bytes += receipt.Bytes
		if receipt.Bytes > leastSplitBytes {
			splits++
		}
	}
	return []string{number(splits) + " of " + number(laterKeys), millions(gas / laterKeys), number(bytes / laterKeys)}
}
