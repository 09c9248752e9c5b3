package bench

// The dearest calls on one key are those that change the shape of a tree. Decode
// fills every node, and LoadPiece then empties those that a call needs sparse.

import (
	"crypto/sha256"
	"fmt"
	"log"
	"reflect"
	"slices"

	"gnosketch/dev/lab"
)

const (
	fanOut = 12 // the children of a full branch

	// SafeKeys is how many keys SafeGas allows for. A split leaves nodes half
	// full, so a root above three more levels of branches is not full below this.
	// Removals leave nodes emptier, so adding and removing chosen keys can fill it sooner.
	SafeKeys = 200_000
)

// dearest is the gas of the calls on a tree, once Decode has filled it with keys.
type dearest struct {
	add    int64 // splits a leaf, and each full branch above it
	remove int64 // joins leaves, and then branches
}

// dearestCalls measures one and two full levels of branches, and a third level.
func (l Bench) dearestCalls(e exactKind) (rows []dearest) {
	leaf := e.fullLeaf()
	if fanOut*(fanOut/2)*(fanOut/2)*(fanOut/2)*leaf/2 < SafeKeys {
		panic("leaves are too small for SafeKeys")
	}
	log.Println("measuring the dearest calls of", e.Package)
	r := e.rig(l, "dearest")
	for _, leaves := range []int{fanOut, fanOut * fanOut, 3 * fanOut * fanOut} {
		sorted := byDigest(e.salt, lab.Addresses(11, 1+leaves*leaf))
		first, keys := sorted[0], sorted[1:]
		whole := e.holding(keys).Encode()

		r.mustDecode(whole)
		split := r.setUp("add", first, nil)
		if split.Bytes < leastSplitBytes {
			panic("Decode has not filled the leaves")
		}
		row := dearest{add: split.Gas}
		if e.remove != "" {
			var kept []string
			for rank, key := range keys {
				if keptForJoins(rank, leaf, len(keys)) {
					kept = append(kept, key)
				}
			}
			r.mustDecode(whole)
			r.upload(piece(e.holding(kept), 0, 1))
			r.setUp(loadBlob.Name, "", nil)
			row.remove = r.setUp("remove", keys[0], nil).Gas
		}
		rows = append(rows, row)
	}
	return rows
}

// keptForJoins leaves the first leaf as sparse as it can be, and its branch too
// unless that is the root. The last join is with a full node, which splits again.
// That costs most where the node holds leaves, since half of them move.
func keptForJoins(rank, leaf, keys int) bool {
	if rank < leaf {
		return rank < leaf/4
	}
	return keys == fanOut*leaf || rank < leaf+leaf*3/4 || rank >= fanOut*leaf
}

// fullLeaf returns the most keys that a tree holds without a branch.
func (e exactKind) fullLeaf() int {
	keys := lab.Addresses(11, 2000)
	for count := 1; ; count++ {
		if reflect.ValueOf(e.holding(keys[:count+1])).Elem().FieldByName("root").Elem().Kind() == reflect.Slice {
			return count
		}
	}
}

func byDigest(salt string, keys []string) []string {
	for i, key := range keys {
		sum := sha256.Sum256([]byte(salt + key))
		keys[i] = string(sum[:]) + key
	}
	slices.Sort(keys)
	for i := range keys {
		keys[i] = keys[i][sha256.Size:]
	}
	return keys
}

// safeGas is the dearest of rows, the price of splitting one more level, and a
// tenth to spare, in whole millions.
func safeGas(rows []dearest) (gas int64) {
	for _, row := range rows {
		gas = max(gas, row.add, row.remove)
	}
	gas += rows[1].add - rows[0].add
	return (gas*11/10/1e6 + 1) * 1e6
}

// SafeGas returns, by package, the -gas-wanted that covers a call on one key among SafeKeys.
func (l Bench) SafeGas() map[string]int64 {
	safe := map[string]int64{}
	for _, e := range exactKinds() {
		safe[e.Package] = safeGas(l.dearestCalls(e))
	}
	return safe
}

func (l Bench) safeGasList(tables Tables) {
	safe := l.SafeGas()
	tables["safe-gas"] = fmt.Sprintf("These cover a call on one key, in a structure that has never held more than %s keys:\n\n", number(SafeKeys))
	for _, e := range exactKinds() {
		tables["safe-gas"] += fmt.Sprintf("- `%s`: `-gas-wanted %d`\n", e.Package, safe[e.Package])
	}
}
