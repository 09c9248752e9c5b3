package bench

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"

	"gnosketch/go/bloom"
	cms "gnosketch/go/countminsketch"
	topk "gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
)

// AccuracyTables measures errors against exact answers, and draws its plots in dir.
func AccuracyTables(tables Tables, dir string) {
	zipf, stream := rand.NewZipf(rand.New(rand.NewPCG(1, 0)), 1.1, 1, 50_000), make([]string, 200_000)
	for i := range stream {
		stream[i] = strconv.FormatUint(zipf.Uint64(), 10)
	}
	sketchAccuracy(stream, filepath.Join(dir, "countminsketch-error.svg"))
	sketchBound(tables)
	filterAccuracy(filepath.Join(dir, "bloom-rate.svg"))
	tableAccuracy(tables, stream)
	distinctAccuracy(tables)
}

func sketchAccuracy(stream []string, file string) {
	const depth = 4
	exact := map[string]int64{}
	for _, key := range stream {
		exact[key]++
	}
	keys := slices.Sorted(maps.Keys(exact))
	curves := make([]plotter.XYs, 4)
	for _, width := range []int{64, 256, 1024, 4096, 16384} {
		plain, conservative := must(cms.New(width, depth)), must(cms.NewWith(cms.Config{Width: width, Depth: depth, Conservative: true}))
		for _, key := range stream {
			plain.Add(key)
			conservative.Add(key)
		}
		// The ideal draws every column at random.
		random, ideal, cells := rand.New(rand.NewPCG(2, 0)), make([]int64, width*depth), map[string][]int{}
		for _, key := range keys {
			for r := range depth {
				cell := r*width + random.IntN(width)
				ideal[cell] += exact[key]
				cells[key] = append(cells[key], cell)
			}
		}
		means := []float64{float64(plain.ErrorBound()), 0, 0, 0}
		for _, key := range keys {
			least := ideal[slices.MinFunc(cells[key], func(a, b int) int { return cmp.Compare(ideal[a], ideal[b]) })]
			for i, estimate := range []int64{least, plain.Estimate(key), conservative.Estimate(key)} {
				means[1+i] += float64(estimate-exact[key]) / float64(len(keys))
			}
		}
		for i, mean := range means {
			curves[i] = append(curves[i], plotter.XY{X: float64(width), Y: mean})
		}
	}
	draw(file, "Count-min error, depth 4", "Width", "Mean overcount", true,
		"ErrorBound", curves[0], "Independent rows", curves[1], "Plain", curves[2], "Conservative", curves[3])
}

// sketchBound tries the bound on its hardest stream: as many keys as there can
// be that each, alone, push a counter past it.
func sketchBound(tables Tables) {
	const seeds, probes = 20, 100_000
	row := tables.add("sketch-bound", "Shape", "e^−depth", "Independent rows", "Measured")
	for _, shape := range [][2]int{{256, 2}, {256, 4}, {2048, 5}, {8192, 4}, {8192, 8}} {
		width, depth, past := shape[0], shape[1], 0.0
		heavy := width * 367 / 1000
		for seed := range uint64(seeds) {
			s := must(cms.NewWith(cms.Config{Width: width, Depth: depth, Seed: seed}))
			for i := range heavy {
				s.AddN("heavy"+strconv.Itoa(i), 1_000_000)
			}
			for i := range probes {
				if s.Estimate(strconv.Itoa(i)) > s.ErrorBound() {
					past++
				}
			}
		}
		independent := math.Pow(1-math.Pow(1-1/float64(width), float64(heavy)), float64(depth))
		row(fmt.Sprintf("%d×%d", width, depth), percent(math.Exp(-float64(depth))), percent(independent), percent(past/seeds/probes))
	}
}

func filterAccuracy(file string) {
	const capacity, probes = 100_000, 2_000_000
	f, added := must(bloom.New(capacity, 0.01)), 0
	var textbook, measured plotter.XYs
	for _, keys := range []int{40_000, 60_000, 80_000, 100_000, 150_000, 200_000, 300_000} {
		for ; added < keys; added++ {
			f.Add("in" + strconv.Itoa(added))
		}
		hits, hashes := 0.0, float64(f.Hashes())
		for i := range probes {
			if f.Contains(strconv.Itoa(i)) {
				hits++
			}
		}
		theory := math.Pow(1-math.Exp(-hashes*float64(keys)/float64(f.Bits())), hashes)
		textbook = append(textbook, plotter.XY{X: float64(keys) / capacity, Y: 100 * theory})
		measured = append(measured, plotter.XY{X: float64(keys) / capacity, Y: 100 * hits / probes})
	}
	draw(file, "Bloom filter for 100,000 keys at 1%", "Keys ÷ capacity", "False positives, %", false, "Textbook", textbook, "Measured", measured)
}

func tableAccuracy(tables Tables, stream []string) {
	const halfLife, top = 20_000, 20
	end, exact := int64(len(stream)), map[string]float64{}
	for height, key := range stream {
		exact[key] += math.Exp2(float64(int64(height)-end) / halfLife)
	}
	leaders := slices.SortedFunc(maps.Keys(exact), func(a, b string) int { return cmp.Compare(exact[b], exact[a]) })[:top]
	row := tables.add("table-recall", "Capacity", "True top 20 found", "Adds that evict", "Widest interval", "Promised at most")
	for _, capacity := range []int{20, 32, 64, 256} {
		for _, plain := range []bool{false, true} {
			table := must(topk.NewWith(topk.Config{Capacity: capacity, HalfLife: halfLife, Plain: plain}))
			for height, key := range stream {
				must(table.Add(key, int64(height)))
			}
			found, widest := 0, int64(0)
			for i, entry := range table.Top(capacity, end) {
				if widest = max(widest, entry.Upper-entry.Lower); i < top && slices.Contains(leaders, entry.Key) {
					found++
				}
			}
			adds, evictions := table.Stats()
			row(number(capacity)+map[bool]string{true: ", `Plain`"}[plain], number(found), percent(float64(evictions)/float64(adds)),
				number(widest/topk.Scale), number(table.Total(end)/int64(capacity)/topk.Scale))
		}
	}
}

func distinctAccuracy(tables Tables) {
	const seeds = 200
	counts := []int{100, 1000, 10_000, 100_000, 1_000_000}
	sums, squares := make([]float64, len(counts)), make([]float64, len(counts))
	keys := numberedKeys("", slices.Max(counts))
	for seed := range uint64(seeds) {
		s, added := must(hyperloglog.NewWith(hyperloglog.Config{Precision: hyperloglog.DefaultPrecision, Seed: seed << 32})), 0
		for i, count := range counts {
			for ; added < count; added++ {
				s.Add(keys[added])
			}
			off := float64(s.Count())/float64(count) - 1
			sums[i], squares[i] = sums[i]+off, squares[i]+off*off
		}
	}
	row := tables.add("distinct-error", "Distinct keys", "Mean error", "Root mean square")
	for i, count := range counts {
		row(number(count), fmt.Sprintf("%+.2f%%", 100*sums[i]/seeds), fmt.Sprintf("%.2f%%", 100*math.Sqrt(squares[i]/seeds)))
	}
}

// draw plots curves, each after its name, on a logarithmic y axis.
func draw(file, title, x, y string, logX bool, curves ...any) {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Y.Scale, p.Y.Tick.Marker = plot.LogScale{}, plot.LogTicks{Prec: -1}
	if p.Legend.Top = logX; logX {
		p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, plot.LogTicks{Prec: -1}
	}
	if err := cmp.Or(plotutil.AddLinePoints(p, curves...), p.Save(14*vg.Centimeter, 9*vg.Centimeter, file)); err != nil {
		panic(err)
	}
}
