package bench

// The designs that a realm can use in place of ours.

import (
	"fmt"
	"math"

	"gnosketch/dev/baseline"
)

// The Ops that designs are compared on, after the first of each, which adds a new key.
const knownKey, readKey = "Add, known key", "Get"

// inMaps keeps a count for each key, at the expression count.
func inMaps(name string, keys int, imports, kind, empty, count string) Subject {
	return Subject{
		Package: name, Shape: number(keys), imports: imports, kind: kind, new: Op{"New", "s = " + empty},
		setUp: eachKey(count + "++"), fill: withAddresses(keys, fillBatch),
		perKey: []Op{{"Add, new key", count + "++"}, {knownKey, count + "++"}, {readKey, "_ = " + count}},
	}
}

func oneMap(keys int) Subject {
	return inMaps("one map", keys, "", "map[string]int64", "map[string]int64{}", "s[key]")
}

func rowOfMaps(keys int) Subject {
	return inMaps("32 maps", keys, baseline.Code("maps"), "[]map[string]int64", "make([]map[string]int64, 32)", "MapOf(s, key)[key]")
}

func rowsOfMaps(keys int) Subject {
	return inMaps("32 × 32 maps", keys, baseline.Code("maps"), "[][]map[string]int64", "make([][]map[string]int64, 32)", "MapInRows(s, key)[key]")
}

func bpTree(keys int) Subject { return inTree("bptree", keys, "*x.BPTree", "x.NewBPTree32()") }

func avlTree(keys int) Subject { return inTree("avl", keys, "*x.Tree", "x.NewTree()") }

// inTree keeps a count for each key, in one of gno's own trees.
func inTree(name string, keys int, kind, empty string) Subject {
	const add = "count, _ := s.Get(key).(int64); s.Set(key, count+1)"
	return Subject{
		Package: name, Shape: number(keys), imports: `import x "gno.land/p/nt/` + name + `/v0"`, kind: kind,
		new:   Op{"New", "s = " + empty},
		setUp: eachKey("s.Set(key, int64(1))"), fill: withAddresses(keys, 500),
		perKey: []Op{{"Add, new key", add}, {knownKey, add}, {readKey, "s.Get(key)"}},
	}
}

func scannedTable(capacity int) Subject {
	const add = "Add(s, weights, key, height)"
	return Subject{
		Package: "two slices", Shape: number(capacity), imports: baseline.Code("scan") + "var weights []float64", kind: "[]string",
		new:   Op{"New", fmt.Sprintf("s, weights = make([]string, %d), make([]float64, %[1]d)", capacity)},
		setUp: eachKey(add), fill: withAddresses(capacity, 128),
		// A new key takes the first of the lightest places, so a scan finds it at once. The middle one is typical.
		perKey: []Op{{"Add, evicting", add}, {knownKey, "key = s[len(s)/2]; " + add}, {readKey, "Estimate(s, weights, s[len(s)/2], height)"}},
	}
}

// bare is a sketch of that many bytes, whose calls take its arrays as %s. A call
// loads one array and a reference to each, so a large sketch has many.
func bare(design, shape string, bytes int, add, read string) Subject {
	const referenceBytes, mostInOne = 110, 16_000
	s := Subject{
		Package: "one array", Shape: shape, imports: baseline.Code(design), kind: "[]byte",
		new: Op{"New", fmt.Sprintf("s = make([]byte, %d)", bytes)},
	}
	arrays := "[][]byte{s}"
	if bytes > mostInOne {
		count := int(math.Sqrt(float64(bytes) / referenceBytes))
		s.Package, s.kind, arrays = fmt.Sprint(count, " arrays"), "[][]byte", "s"
		s.new.Code = fmt.Sprintf("s = make([][]byte, %d); for i := range s { s[i] = make([]byte, %d) }", count, bytes/count)
	}
	add, read = fmt.Sprintf(add, arrays), fmt.Sprintf(read, arrays)
	s.perKey = []Op{{"Add", add}, {knownKey, add}, {readKey, read}}
	s.setUp, s.fill = warming(add, bytes)
	return s
}

func bareSketch(width int) Subject {
	return bare("grid", fmt.Sprintf("%d×4", width), width*4*8, "Add(%s, key)", "Estimate(%s, key)")
}

func bareFilter(capacity int) Subject {
	return bare("flat", number(capacity), capacity*12/10, "Visit(%s, key, true)", "Visit(%s, key, false)")
}

func bareDistinct(precision int) Subject {
	return bare("registers", number(precision), 1<<precision, "Add(%s[0], key)", "Count(%s[0])")
}
