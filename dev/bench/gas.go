package bench

import (
	"cmp"
	"fmt"
	"log"
	"slices"
	"sort"
	"strconv"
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

	hugeCounts := sketch("2048×5, huge counts", cms.Config{Width: 2048, Depth: 5})
	hugeCounts.states = hugeCounts.states[2:]
	for _, group := range []struct {
		name    string
		results []Result
	}{
		{"countminsketch", sweep([]Subject{plainSketch(256, 4), plainSketch(2048, 5)}, plainSketch(8192, 4))},
		{"options", perKey(sketch("2048×5, 32 bits", cms.Config{Width: 2048, Depth: 5, CounterBits: 32}),
			sketch("2048×5, 16 bits", cms.Config{Width: 2048, Depth: 5, CounterBits: 16}), conservativeSketch, hugeCounts, plainSketch(65536, 16))},
		{"bloom", append(sweep([]Subject{bloomFilter(1000), bloomFilter(100_000)}, bloomFilter(1_000_000)), perKey(bloomFilter(1_700_000))...)},
		{"monoid", sweep([]Subject{encodedFilter(1000), encodedFilter(100_000)})},
		{"decaytopk", sweep([]Subject{plainTable(32), table(32), table(256), table(1024)})},
		{"hyperloglog", sweep([]Subject{distinct(10), distinct(12), distinct(14), distinct(18)})},
		{"throttle", append(keep(l.measure, limiter(256, 256), limiter(10_000, 10_000), limiter(100_000, 100_000)), perKey(limiter(256, 10_000), neighbourLimiter(10_000))...)},
		{"keyset", append(keep(l.measure, set(100), set(10_000), set(100_000)), perKey(neighbourSet(10_000))...)},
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
	l.dearestTables(tables)
	log.Println("measuring pieces, batches, deposits and the demo")
	l.pieceTable(tables)
	l.addrkeyLine(tables)
	l.addressTable(tables, all)
	l.breakdownTable(tables)
	l.hashTable(tables)
	l.batchTable(tables)
	l.capTable(tables)

	row := tables.add("pages", "Page", "Gas, millions")
	for _, page := range l.WorstPages() {
		row(page.Name, millions(page.Gas))
	}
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

func (l Bench) breakdownTable(tables Tables) {
	row := tables.add("breakdown", "Call", "In all", "Declarations", "Objects", "Bytes", "Instructions")
	trace := func(s Subject) breakdown {
		s.Shape, s.later = s.Shape+" traced", nil
		r := l.measurePerKey(s).rig
		var samples []breakdown
		for _, key := range lab.Addresses(6, 5) {
			samples = append(samples, r.trace(s.perKey[0].Name, key))
		}
		slices.SortFunc(samples, func(a, b breakdown) int { return cmp.Compare(a.total, b.total) })
		return samples[len(samples)/2]
	}
	base := trace(floor)
	for _, s := range []Subject{plainSketch(256, 4), plainSketch(8192, 4), bloomFilter(1000), bloomFilter(1_000_000), table(32), table(1024), limiter(256, 256), set(10_000), counts(10_000), distinct(12)} {
		b := trace(s)
		row(s.String()+": "+s.perKey[0].Name, number(b.total-base.total), number(b.code-base.code),
			number(b.objects-base.objects), number(b.bytes-base.bytes), number(b.cpu-base.cpu))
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

// batches returns a rig for s, and a function that measures one more key of that
// length in a transaction that has loaded everything.
func (l Bench) batches(s Subject, code string) (r *rig, further func(length int) int64) {
	r = l.rig("batch "+s.String(), s.imports, s.kind, Op{"one", code}, s.new,
		Op{"batch", "for at, end, all, length := 0, len(data), string(data), len(key); at < end; at += length { key := all[at:at+length]; " + code + " }"})
	r.setUp("New", "", nil)
	return r, func(length int) int64 {
		batch := func(seed uint64, count int) int64 {
			var keys string
			for _, key := range lab.Addresses(seed, count) {
				keys += strings.Repeat(key[2:]+key[:2], 1+length/40)[:length]
			}
			return r.setUp("batch", keys[:length], []byte(keys)).Gas
		}
		batch(7, 100)
		return (batch(8, 150) - batch(9, 50)) / 100
	}
}

func (l Bench) batchTable(tables Tables) {
	row := tables.add("batch", "Structure", "Gas for each further key")
	for _, c := range []struct {
		Subject
		code string
	}{
		{plainSketch(256, 4), "s.Add(key)"}, {bloomFilter(1000), "s.Add(key)"}, {table(32), "s.Add(key, height)"},
		{distinct(12), "s.Add(key)"}, {limiter(256, 256), "s.Allow(key, height)"}, {set(100), "s.Add(key)"}, {counts(100), "s.Add(key)"},
	} {
		_, further := l.batches(c.Subject, c.code)
		row(c.String(), number(further(40)))
	}
}

func (l Bench) hashTable(tables Tables) {
	lengths, alone, batched := []int{4, 12, 40, 64, 1000}, [2][]string{}, [2][]string{}
	for hash := range alone {
		r, further := l.batches(sketch(fmt.Sprint("hash ", hash), cms.Config{Width: 256, Depth: 4, Hash: hash}), "s.Add(key)")
		for _, length := range lengths {
			batched[hash] = append(batched[hash], number(further(length)))
			gas := make([]int64, 3) // the least, since the total's growth sometimes moves a deposit
			for i := range gas {
				gas[i] = r.setUp("one", strings.Repeat(strconv.Itoa(i), length), nil).Gas
			}
			alone[hash] = append(alone[hash], number(slices.Min(gas)))
		}
	}
	row := tables.add("hashes", "Key, bytes", "Alone, `FNV1a`", "Alone, `SHA256`", "In a batch, `FNV1a`", "In a batch, `SHA256`")
	for i, length := range lengths {
		row(number(length), alone[cms.FNV1a][i], alone[cms.SHA256][i], batched[cms.FNV1a][i], batched[cms.SHA256][i])
	}
}

// capTable searches for the largest shapes whose deposit is within the chain's
// default cap of 100 GNOT.
func (l Bench) capTable(tables Tables) {
	const capBytes = 1_000_000
	row := tables.add("deposit-cap", "Constructor", "Largest n within the default cap")
	for _, c := range []struct {
		subject     Subject
		call        string
		step, steps int
	}{
		{plainSketch(4, 1), "New(n, 4)", 256, 256}, {sketchWindow(4, 1), "New(n, 4, 1000)", 256, 128},
		{bloomFilter(1), "New(n, 0.01)", 10_000, 128}, {filterWindow(1), "New(n, 0.01, 1000)", 10_000, 64},
		{limiter(1, 1), "New(n, 20, 1000)", 1000, 64},
	} {
		s := c.subject
		r := l.rig("cap "+s.Package, s.imports, s.kind, Op{"New", "n := int(height); s, _ = x." + c.call}, Op{"free", "s = nil"})
		fitting := sort.Search(c.steps, func(i int) bool {
			r.setUp("free", "", nil)
			r.height = int64((i+1)*c.step) - 1 // run passes the next height
			return r.setUp("New", "", nil).Bytes > capBytes
		})
		row("`"+s.Package+"."+c.call+"`", number(fitting*c.step))
	}
}
