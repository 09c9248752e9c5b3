package bench

import (
	"fmt"
	"log"
	"slices"
	"strings"

	"gnosketch/dev/lab"
	cms "gnosketch/go/countminsketch"
	"gnosketch/internal/gnopkg"
)

// results remembers what has been measured, by Subject.String.
type results struct {
	bench    Bench
	measured map[string]Result
}

// of returns the result for s, and measures its per-key Ops if there is none yet.
func (all results) of(s Subject) Result {
	if _, ok := all.measured[s.String()]; !ok {
		all.keep(all.bench.measurePerKey, s)
	}
	return all.measured[s.String()]
}

func (all results) keep(measure func(Subject) Result, subjects ...Subject) (group []Result) {
	for _, s := range subjects {
		log.Println("measuring", s)
		all.measured[s.String()] = measure(s)
		group = append(group, all.measured[s.String()])
	}
	return group
}

// GasTables measures everything that needs a node.
func (l Bench) GasTables(tables Tables) {
	l.codeTable(tables) // first, while nothing is deployed
	all := results{l, map[string]Result{}}
	keep := all.keep
	perKey := func(subjects ...Subject) []Result { return keep(l.measurePerKey, subjects...) }
	// sweep tries every state of the small subjects, and of the large ones those that were dearest.
	sweep := func(small []Subject, large ...Subject) []Result {
		group := keep(l.measure, small...)
		last := group[len(group)-1]
		return append(group, keep(func(s Subject) Result { return l.measure(last.narrowed(s)) }, large...)...)
	}
	floors := perKey(floor)[0]
	tables["floor"] = fmt.Sprintf("The floor is %s gas for a transaction that increments an int, and %s for one that reads it.\n",
		number(floors.Gas["write"]), number(floors.Gas["read"]))

	for _, group := range []struct {
		name    string
		results []Result
	}{
		{"countminsketch", sweep([]Subject{plainSketch(256, 4), plainSketch(2048, 5)}, plainSketch(8192, 4))},
		{"bloom", sweep([]Subject{bloomFilter(1000), bloomFilter(100_000)}, bloomFilter(1_000_000))},
		{"decaytopk", sweep([]Subject{table(32), table(256), table(1024)})},
		{"hyperloglog", sweep([]Subject{distinct(12), distinct(18)})},
		{"throttle", keep(l.measure, limiter(256), limiter(10_000), limiter(100_000))},
		{"keyset", keep(l.measure, set(100), set(10_000), set(100_000))},
		{"keycount", keep(l.measure, counts(100), counts(10_000), counts(100_000))},
		{"countminsketch-window", perKey(sketchWindow(512, 4), sketchWindow(2048, 4), sketchWindow(65536, 16))},
		{"bloom-window", perKey(filterWindow(1000), filterWindow(100_000), filterWindow(1_500_000))},
	} {
		operationTable(tables, group.name, group.results)
	}

	all.comparisonTables(tables)
	all.headlineTable(tables)
	breakEvenTables(tables)
	all.newPeriodLine(tables)
	l.safeGasList(tables)
	l.splitTable(tables)
	log.Println("measuring addresses and batches")
	l.addrkeyLine(tables)
	l.addressTable(tables, all)
	l.batchTable(tables)
}

func (l Bench) codeTable(tables Tables) {
	row, totals, bytes := tables.add("code", "Package, with its imports", "Bytes", "GNOT"), map[string]int64{}, map[string]int64{}
	for _, p := range l.Known {
		if !p.IsLibrary() {
			continue
		}
		for path, receipt := range l.Deploy(p) {
			bytes[path] = receipt.Bytes
		}
		for _, needed := range must(gnopkg.WithImports(l.Known, p)) {
			totals[p.Name()] += bytes[needed.Path]
		}
		row(p.Name(), number(totals[p.Name()]), gnot(totals[p.Name()]))
	}
	var sum int64
	for _, size := range bytes {
		sum += size
	}
	row("all of them", number(sum), gnot(sum))
}

func gnot(bytes int64) string { return english.Sprintf("%.2f", float64(bytes)/1e4) }

func operationTable(tables Tables, name string, group []Result) {
	line := func(label string, cell func(Result) string) []string {
		cells := []string{label}
		for _, r := range group {
			cells = append(cells, cell(r))
		}
		return cells
	}
	row := tables.add(name, line("", func(r Result) string { return r.Shape })...)
	row(line("**Bytes**", func(r Result) string { return number(r.Bytes) })...)
	first := group[0]
	for _, op := range slices.Concat([]Op{first.new}, first.perKey, first.later) {
		row(line(op.Name, func(r Result) string { return millions(r.Gas[op.Name]) })...)
	}
	if len(first.Dearest) == 0 {
		return
	}
	for _, op := range slices.Concat(first.whole, first.changing) {
		// The state is that of the largest shape that fits, unless the fill hardly matters.
		label := op.Name
		for _, r := range group {
			if dearest := r.Dearest[op.Name]; dearest.gas != overBlock && dearest.gas != notMeasured {
				if label = op.Name; dearest.gas > r.Gas[op.Name]*105/100 {
					label += " (" + dearest.state + ")"
				}
			}
		}
		row(line(label, func(r Result) string { return millions(r.Dearest[op.Name].gas) })...)
	}
}

// addressTable measures a call again with the packages under an address.
func (l Bench) addressTable(tables Tables, all results) {
	address := l.Address().String()
	l.Known = append(l.Known, must(gnopkg.Project(address))...)
	s := plainSketch(256, 4)
	short := all.of(s).Gas["Add"]
	s.Shape, s.imports = address, strings.Replace(s.imports, "/"+gnopkg.Namespace+"/", "/"+address+"/", 1)
	tables["address"] = fmt.Sprintf("Under an address, the default count-min sketch's `Add` costs %s million, against %s in the tables.\n",
		millions(l.measurePerKey(s).Gas["Add"]), millions(short))
}

// furtherKey measures one more key in a transaction that has loaded everything.
func (l Bench) furtherKey(s Subject, code string) int64 {
	r := l.rig("batch "+s.String(), s.imports, s.kind, append(eachKey(code), s.new)...)
	r.setUp("New", "", nil)
	batch := func(seed uint64, count int) int64 {
		return r.setUp("fill", strings.Join(lab.Addresses(seed, count), ""), nil).Gas
	}
	batch(7, 100)
	return (batch(8, 150) - batch(9, 50)) / 100
}

func (l Bench) batchTable(tables Tables) {
	row := tables.add("batch", "Structure", "Gas for each further key")
	withSHA256 := sketch("256×4, `SHA256`", cms.Config{Width: 256, Depth: 4, Hash: cms.SHA256})
	for _, c := range []struct {
		Subject
		code string
	}{
		{plainSketch(256, 4), "s.Add(key)"}, {withSHA256, "s.Add(key)"}, {bloomFilter(1000), "s.Add(key)"}, {table(32), "s.Add(key, height)"},
		{distinct(12), "s.Add(key)"}, {limiter(256), "s.Allow(key, height)"}, {set(100), "s.Add(key)"}, {counts(100), "s.Add(key)"},
	} {
		row(c.String(), number(l.furtherKey(c.Subject, c.code)))
	}
}
