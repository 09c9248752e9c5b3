package bench

// The dearest calls on one key are those that change the shape of a tree. Decode
// fills every node, and LoadPiece then empties those that a call needs sparse.

import (
	"crypto/sha256"
	"fmt"
	"log"
	"reflect"
	"slices"
	"strings"

	"gnosketch/dev/lab"
	"gnosketch/internal/chain"
)

const (
	fanOut = 12 // the children of a full branch

	// SafeKeys is how many keys SafeGas allows for. A split leaves nodes half
	// full, so a root above three more levels of branches is not full below this.
	SafeKeys = 200_000
)

// dearest is what the calls on a tree cost, once Decode has filled it with keys.
type dearest struct {
	keys       int
	add        chain.Receipt // splits a leaf, and each full branch above it
	remove     int64         // joins leaves, and then branches
	shrunkKeys int
	shrunkAdd  int64 // is add among that many keys, since the tree has kept its depth
}

// dearestCalls measures one leaf, one and two full levels of branches, and a third level.
func (l Bench) dearestCalls(e exactKind) (rows []dearest) {
	leaf := e.fullLeaf()
	if fanOut*(fanOut/2)*(fanOut/2)*(fanOut/2)*leaf/2 < SafeKeys {
		panic("leaves are too small for SafeKeys")
	}
	log.Println("measuring the dearest calls of", e.Package)
	r := e.rig(l, "dearest")
	for _, leaves := range []int{1, fanOut, fanOut * fanOut, 3 * fanOut * fanOut} {
		sorted := byDigest(e.salt, lab.Addresses(11, 1+leaves*leaf))
		first, keys := sorted[0], sorted[1:]
		whole := e.holding(keys).Encode()
		// carve makes the full tree, and takes out the keys whose ranks are not kept.
		carve := func(kept func(rank int) bool) (left []string) {
			for rank, key := range keys {
				if kept(rank) {
					left = append(left, key)
				}
			}
			r.mustDecode(whole)
			r.upload(piece(e.holding(left), 0, 1))
			r.setUp(loadBlob.Name, "", nil)
			return left
		}

		r.mustDecode(whole)
		row := dearest{keys: len(keys), add: r.setUp("add", first, nil)}
		if row.add.Bytes < 500 {
			panic("Decode has not filled the leaves")
		}
		if e.remove != "" && leaves > 1 {
			carve(func(rank int) bool { return keptForJoins(rank, leaf, len(keys)) })
			row.remove = r.setUp("remove", keys[0], nil).Gas
			row.shrunkKeys = len(carve(func(rank int) bool { return keptForSplits(rank, leaf) }))
			row.shrunkAdd = r.setUp("add", first, nil).Gas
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

// keptForSplits leaves the first node of each level full, and all others as sparse as they can be.
func keptForSplits(rank, leaf int) bool {
	for node := rank / leaf; node >= fanOut; node /= fanOut {
		if node%fanOut >= 2 {
			return false
		}
	}
	return rank < leaf || rank%leaf < leaf/4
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
		gas = max(gas, row.add.Gas, row.remove, row.shrunkAdd)
	}
	gas += rows[2].add.Gas - rows[1].add.Gas
	return (gas*11/10/1e6 + 1) * 1e6
}

// SafeGas returns, by package, the -gas-wanted that covers any call on one key.
func (l Bench) SafeGas() map[string]int64 {
	safe := map[string]int64{}
	for _, e := range exactKinds() {
		safe[e.Package] = safeGas(l.dearestCalls(e))
	}
	return safe
}

func (l Bench) dearestTables(tables Tables) {
	row := tables.add("dearest", "Structure", "Keys", "Split", "Its deposit, bytes", "Join", "Shrunk to", "Split then")
	var safe []string
	for _, e := range exactKinds() {
		rows := l.dearestCalls(e)
		for _, d := range rows {
			shrunkKeys := ""
			if d.shrunkAdd != notMeasured {
				shrunkKeys = number(d.shrunkKeys)
			}
			row(e.Package, number(d.keys), millions(d.add.Gas), number(d.add.Bytes), millions(d.remove), shrunkKeys, millions(d.shrunkAdd))
		}
		safe = append(safe, fmt.Sprintf("- `%s`: `-gas-wanted %d`\n", e.Package, safeGas(rows)))
	}
	tables["safe-gas"] = fmt.Sprintf("For a structure that has never held more than %s keys, these cover any call on one key. Add your realm's own work.\n\n%s",
		number(SafeKeys), strings.Join(safe, ""))
}
