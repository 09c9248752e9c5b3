package bench

import (
	"fmt"
	"log"
	"slices"
	"sort"
	"strings"

	cms "gnosketch/go/countminsketch"
	"gnosketch/internal/source"
)

// results are by Subject.String.
type results map[string]Result

// GasTables measures everything that needs a node.
func (l *Lab) GasTables(tables Tables) {
	code := l.codeTable(tables) // first, while nothing is deployed
	all := results{}
	measure := func(subjects ...Subject) (group []Result) {
		for _, s := range subjects {
			log.Println("measuring", s)
			all[s.String()] = l.measure(s)
			group = append(group, all[s.String()])
		}
		return group
	}
	floors := measure(floor)[0]
	tables["floor"] = fmt.Sprintf("The floor is %s gas for a transaction that increments an int, and %s for one that reads it.\n",
		number(floors.Gas["write"]), number(floors.Gas["read"]))

	sketches := measure(plainSketch(4, 1), plainSketch(256, 4), plainSketch(2048, 5), plainSketch(8192, 4),
		plainSketch(32768, 4), plainSketch(65536, 4), plainSketch(65536, 8), plainSketch(65536, 16))
	filters := measure(bloomFilter(1), bloomFilter(1000), bloomFilter(100_000), bloomFilter(250_000),
		bloomFilter(500_000), bloomFilter(1_000_000), bloomFilter(1_700_000))
	tops := measure(table(1), table(32), table(256), table(1024))
	encoded := measure(encodedFilter(1000), encodedFilter(100_000), encodedFilter(500_000), encodedFilter(1_000_000), encodedFilter(1_700_000))
	for name, group := range map[string][]Result{
		"countminsketch": sketches, "bloom": filters, "decaytopk": tops, "monoid": encoded,
		"options": measure(
			sketch("2048×5, 32 bits", cms.Config{Width: 2048, Depth: 5, CounterBits: 32}, 200),
			sketch("2048×5, 16 bits", cms.Config{Width: 2048, Depth: 5, CounterBits: 16}, 200), conservativeSketch,
			sketch("8192×4, counts under 128", cms.Config{Width: 8192, Depth: 4}, 3),
			sketch("8192×4, counts to 2^47", cms.Config{Width: 8192, Depth: 4}, 1<<45)),
		"countminsketch-window": measure(sketchWindow(4, 1), sketchWindow(512, 4), sketchWindow(2048, 4), sketchWindow(65536, 16)),
		"bloom-window":          measure(filterWindow(1), filterWindow(1000), filterWindow(100_000), filterWindow(1_500_000)),
		"bptree":                measure(tree(10), tree(100), tree(1000), tree(10_000)),
	} {
		operationTable(tables, name, group)
	}
	fitTable(tables, sketches, filters, encoded, tops)

	measure(gridSketch(4, 1), gridSketch(256, 4), gridSketch(2048, 5), gridSketch(8192, 4),
		flatFilter(1), flatFilter(1000), flatFilter(100_000), flatFilter(1_000_000))
	for _, capacity := range []int{1, 32, 256, 1024} {
		measure(fadedTable("Lazy", capacity), fadedTable("Eager", capacity))
	}
	all.baselineTable(tables)
	all.headlineTable(tables)
	all.breakEvenTable(tables, code)
	l.variantTable(tables, all)
	l.breakdownTable(tables)
	l.batchTable(tables)
	l.capTable(tables)

	row := tables.add("decay-gas", "Design", "Gas per arrival, millions")
	for _, s := range []Subject{fadedTable("Eager", decayCapacity), fadedTable("Lazy", decayCapacity), table(decayCapacity)} {
		row(s.Package, millions(l.decayGas(s)))
	}
	row = tables.add("pages", "Page", "Gas, millions")
	for _, page := range l.WorstPages() {
		row(page.Name, millions(page.Gas))
	}
	with, without := l.EventGas()
	tables["event"] = fmt.Sprintf("The demo's `Add` of a new key costs %s million gas, of which its event is %s.\n",
		millions(with), percent(float64(with-without)/float64(with)))
}

// codeTable returns the bytes of each library's code, with what it imports.
func (l *Lab) codeTable(tables Tables) map[string]int64 {
	row, totals, bytes := tables.add("code", "Package, with its imports", "Bytes", "GNOT"), map[string]int64{}, map[string]int64{}
	for _, p := range l.known {
		if !p.IsLibrary() {
			continue
		}
		for path, receipt := range l.Deploy(p) {
			bytes[path] = receipt.Bytes
		}
		for _, needed := range must(source.WithImports(l.known, p)) {
			totals[p.Name()] += bytes[needed.Path]
		}
		row(p.Name(), number(totals[p.Name()]), gnot(totals[p.Name()]))
	}
	var sum int64
	for _, size := range bytes {
		sum += size
	}
	row("all six", number(sum), gnot(sum))
	return totals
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
	for _, op := range slices.Concat([]Op{group[0].new}, group[0].perKey, group[0].whole) {
		row(line(op.Name, func(r Result) string { return millions(r.Gas[op.Name]) })...)
	}
}

func fitTable(tables Tables, groups ...[]Result) {
	row := tables.add("fits", "Operation", "Largest shape that fitted", "Next one tried")
	for _, group := range groups {
		var always []string
		for _, op := range group[0].whole {
			if i := slices.IndexFunc(group, func(r Result) bool { return r.Gas[op.Name] == overBlock }); i > 0 {
				row(group[0].Package+": "+op.Name, group[i-1].Shape, group[i].Shape)
			} else {
				always = append(always, op.Name)
			}
		}
		label := ": all others"
		if len(always) == len(group[0].whole) {
			label = ": all"
		}
		row(group[0].Package+label, group[len(group)-1].Shape, "none")
	}
}

func (all results) baselineTable(tables Tables) {
	row := tables.add("baselines", "", "Ours", "Baseline", "Baseline ÷ ours")
	compare := func(label string, format func(int64) string, ours, theirs int64) {
		ratio := fmt.Sprintf("%.2f", float64(theirs)/float64(ours))
		if theirs < ours {
			ratio = "**" + ratio + "**"
		}
		row(label, format(ours), format(theirs), ratio)
	}
	for _, c := range []struct{ ours, theirs, shapes string }{
		{"countminsketch", "grid", "4×1 256×4 2048×5 8192×4"}, {"bloom", "flat", "1 1,000 100,000 1,000,000"},
		{"decaytopk", "Lazy", "1 32 256 1,024"}, {"decaytopk", "Eager", "1 32 256 1,024"},
	} {
		for shape := range strings.FieldsSeq(c.shapes) {
			ours, theirs := all[c.ours+" "+shape], all[c.theirs+" "+shape]
			label := strings.ToLower(c.theirs) + " " + shape + ": "
			for _, op := range slices.Concat(theirs.perKey, theirs.whole) {
				compare(label+op.Name, millions, ours.Gas[op.Name], theirs.Gas[op.Name])
			}
			compare(label+"bytes", number, ours.Bytes, theirs.Bytes)
		}
	}
}

func (all results) headlineTable(tables Tables) {
	row := tables.add("headline", "Structure", "Add, million gas", "× floor", "Plain design's Add", "Bytes")
	for _, c := range [][3]string{
		{"countminsketch 256×4", "grid 256×4", ""}, {"countminsketch 8192×4", "grid 8192×4", ""},
		{"bloom 1,000", "flat 1,000", " keys"}, {"bloom 1,000,000", "flat 1,000,000", " keys"},
		{"decaytopk 32", "Lazy 32", " keys"}, {"decaytopk 1,024", "Lazy 1,024", " keys"},
	} {
		ours := all[c[0]]
		add := ours.perKey[0].Name
		row(c[0]+c[2], millions(ours.Gas[add]), fmt.Sprintf("%.1f", float64(ours.Gas[add])/float64(all[floor.String()].Gas["write"])),
			millions(all[c[1]].Gas[add]), number(ours.Bytes))
	}
}

func (all results) breakEvenTable(tables Tables, code map[string]int64) {
	row := tables.add("break-even", "Structure", "Keys, if its code is deployed", "Keys, with its code")
	few, many := all["bptree 10"].Bytes, all["bptree 10,000"].Bytes
	keys := func(bytes int64) string { return number(max(1, 10+(bytes-few)*9990/(many-few))) }
	for _, name := range []string{"countminsketch 256×4", "countminsketch 2048×5", "countminsketch 8192×4", "bloom 1,000", "bloom 100,000", "decaytopk 32", "decaytopk 256"} {
		r := all[name]
		row(name, keys(r.Bytes), keys(r.Bytes+code[r.Package]))
	}
}

func (l *Lab) breakdownTable(tables Tables) {
	row := tables.add("breakdown", "Call", "Above the floor", "Declarations", "Objects", "Bytes", "Instructions")
	trace := func(s Subject) breakdown {
		s.Shape += " traced"
		return l.measurePerKey(s).rig.trace(s.perKey[0].Name, Addresses(6, 1)[0])
	}
	base := trace(floor)
	for _, s := range []Subject{plainSketch(256, 4), plainSketch(8192, 4), bloomFilter(1000), bloomFilter(1_000_000), table(32), table(1024)} {
		b := trace(s)
		row(s.String()+": "+s.perKey[0].Name, number(b.total-base.total), number(b.code-base.code),
			number(b.objects-base.objects), number(b.bytes-base.bytes), number(b.cpu-base.cpu))
	}
}

// variantTable measures Add again under an address, and in a realm that holds
// the structure by value.
func (l *Lab) variantTable(tables Tables, all results) {
	address := l.Address().String()
	l.known = append(l.known, must(source.Project(address))...)
	row := tables.add("variants", "Call", "As in the tables", "Under an address", "Held by value")
	for _, s := range []Subject{plainSketch(256, 4), bloomFilter(1000), table(32)} {
		moved, byValue, add := s, s, s.perKey[0].Name
		moved.Shape, moved.imports = address, strings.Replace(s.imports, "/"+source.Namespace+"/", "/"+address+"/", 1)
		byValue.Shape, byValue.kind = "by value", strings.TrimPrefix(s.kind, "*")
		byValue.new.Code = "s = *func() (s " + s.kind + ") { " + s.new.Code + "; return }()"
		byValue.whole = nil
		row(s.String()+": "+add, millions(all[s.String()].Gas[add]),
			millions(l.measurePerKey(moved).Gas[add]), millions(l.measurePerKey(byValue).Gas[add]))
	}
}

// batchTable is the cost of one more key in a transaction that has loaded everything.
func (l *Lab) batchTable(tables Tables) {
	row := tables.add("batch", "Structure", "Gas for each further Add")
	for _, s := range []Subject{plainSketch(256, 4), gridSketch(256, 4), bloomFilter(1000), flatFilter(1000), table(32), fadedTable("Lazy", 32)} {
		r := l.rig("batch "+s.String(), s.imports, s.kind, s.new,
			Op{"batch", "all := string(data); for at, end := 0, len(all); at < end; at += 40 { key := all[at:at+40]; " + s.perKey[0].Code + " }"})
		r.setUp("New", "", nil)
		batch := func(seed uint64, keys int) int64 {
			return r.setUp("batch", "", []byte(strings.Join(Addresses(seed, keys), ""))).Gas
		}
		batch(7, 100)
		row(s.String(), number((batch(8, 150)-batch(9, 50))/100))
	}
}

// capTable searches for the largest shapes whose deposit is within the chain's
// default cap of 100 GNOT.
func (l *Lab) capTable(tables Tables) {
	const capBytes = 1_000_000
	row := tables.add("deposit-cap", "Constructor", "Largest n within the default cap")
	for _, c := range []struct {
		subject     Subject
		call        string
		step, steps int
	}{
		{plainSketch(4, 1), "New(n, 4)", 256, 256}, {sketchWindow(4, 1), "New(n, 4, 1000)", 256, 128},
		{bloomFilter(1), "New(n, 0.01)", 10_000, 128}, {filterWindow(1), "New(n, 0.01, 1000)", 10_000, 64},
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
