package bench

import (
	"log"
	"math"
	"math/bits"

	"gnosketch/dev/lab"
	"gnosketch/go/bloom"
	cms "gnosketch/go/countminsketch"
	topk "gnosketch/go/decaytopk"
	"gnosketch/go/hyperloglog"
	"gnosketch/go/throttle"
	"gnosketch/internal/chain"
)

// movable is a kind of structure that has an encoding.
type movable struct {
	name, typeName, unit string
	small, largest       int
	states               func(size int) []state // each of one piece
}

var movables = []movable{
	{"bloom", "Filter", "keys at 1%", 100_000, 1_700_000, func(size int) []state {
		return filterStates(size, func(f *bloom.Filter) [][]byte { return [][]byte{f.Encode()} })
	}},
	{"countminsketch", "Sketch", "counters", 8192, cms.MaxWidth * cms.MaxDepth, wholeSketches},
	{"decaytopk", "Table", "places", 256, topk.MaxCapacity, func(size int) []state {
		return tableStates(topk.Config{Capacity: size, HalfLife: 1000})
	}},
	{"hyperloglog", "Sketch", "registers", 1 << 14, 1 << hyperloglog.MaxPrecision, func(size int) []state {
		return distinctStates(bits.Len(uint(size)) - 1)
	}},
	{"keyset", "Set", "keys", 20_000, math.MaxInt, func(size int) []state {
		return onlyState(setOf(lab.Addresses(11, size)).Encode())
	}},
	{"keycount", "Counts", "keys", 20_000, math.MaxInt, func(size int) []state {
		return onlyState(countsOf(lab.Addresses(11, size)).Encode())
	}},
	{"throttle", "Limiter", "callers", 20_000, math.MaxInt, func(size int) []state {
		limiter := throttle.MustNew(min(size, throttle.MaxCallers), 20, 1000)
		for _, key := range lab.Addresses(11, size) {
			limiter.Allow(key, 1)
		}
		return onlyState(limiter.Encode())
	}},
}

func onlyState(data []byte) []state {
	return []state{{"full", func(string) [][]byte { return [][]byte{data} }}}
}

func wholeSketches(counters int) (whole []state) {
	depth := max(4, 1+counters/cms.MaxWidth)
	for _, s := range sketchStates(cms.Config{Width: counters / depth, Depth: depth}) {
		whole = append(whole, state{s.name, func(side string) [][]byte {
			pieces := s.pieces(side)
			sketch := must(cms.Decode(pieces[0]))
			for _, piece := range pieces[1:] {
				must(0, sketch.MergeEncoded(piece))
			}
			return [][]byte{sketch.Encode()}
		}})
	}
	return whole
}

// MovingTable finds how large a structure of each kind a realm's second version can
// copy in one transaction. It finds the dearest fill at a small size and scales from
// there, but then tries the result: some costs grow faster than the size.
func (l Bench) MovingTable(tables Tables) {
	const (
		mostGas   = chain.BlockGas * 9 / 10 // a real Move does a little more
		mostBytes = chain.DefaultDepositCap / 100
	)
	row := tables.add("moving", "Structure", "Fits a block", "Gas there, millions", "Fits 100 GNOT")
	for _, m := range movables {
		log.Println("moving", m.name)
		r := l.rig("moving "+m.name, ours(m.name), "*x."+m.typeName,
			Op{"free", "s, result, blob = nil, nil, nil"}, appendBlob, decodeBlob,
			Op{"move", "result, _ = x.Decode([]byte(string(s.Encode()))); if result == nil { panic(0) }"})
		var gas, bytes int64
		var dearest int
		for i, s := range m.states(m.small) {
			receipt := r.move(s)
			if bytes = max(bytes, receipt.Bytes); receipt.Gas > gas {
				gas, dearest = receipt.Gas, i
			}
		}
		scaled := func(used, most int64) int { return min(twoDigits(int(int64(m.small)*most/used)), m.largest) }
		size := scaled(gas, mostGas)
		for gas = r.move(m.states(size)[dearest]).Gas; gas > mostGas; gas = r.move(m.states(size)[dearest]).Gas {
			size = twoDigits(size * 85 / 100)
		}
		cell := func(size int) string {
			if size == m.largest {
				return "any size"
			}
			return number(size) + " " + m.unit
		}
		row(m.name, cell(size), millions(gas), cell(scaled(bytes, mostBytes)))
	}
}

// move loads a state, and copies it through its encoding.
func (r *rig) move(s state) chain.Receipt {
	r.setUp("free", "", nil)
	if !r.decode(s.pieces("s")[0]) {
		return chain.Receipt{Gas: overBlock}
	}
	return r.run("move", "", nil)
}

// twoDigits rounds down to two significant digits.
func twoDigits(n int) int {
	if n < 100 {
		return n
	}
	return 10 * twoDigits(n/10)
}
