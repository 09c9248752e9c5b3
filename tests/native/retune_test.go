package native

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	topk "gnosketch/go/decaytopk"
)

// lowersOf reads each held key's Lower at height, unrounded, as docs/encoding.md says.
func lowersOf(table *topk.Table, height int64) map[string]float64 {
	config, body := table.Config(), table.Encode()[4:]
	for range 7 {
		_, size := binary.Uvarint(body)
		body = body[size:]
	}
	hasFloors := !config.Plain && body[24] != 0
	if body = body[32:]; hasFloors {
		body = body[16*config.Capacity:]
	}
	lowers := map[string]float64{}
	for ; len(body) > 0; body = body[33+int(body[32]):] {
		halvings := float64(int64(binary.BigEndian.Uint64(body[16:])-uint64(height/config.HalfLife))) - float64(height%config.HalfLife)/float64(config.HalfLife)
		lowers[string(body[33:33+int(body[32])])] = topk.Scale * float64(binary.BigEndian.Uint64(body[24:])) * math.Exp2(halvings-62)
	}
	return lowers
}

func TestANewShapeAgainstModel(t *testing.T) {
	configs := rapid.Custom(func(t *rapid.T) topk.Config {
		return topk.Config{
			Capacity: rapid.OneOf(rapid.IntRange(1, 5), rapid.IntRange(1, 300)).Draw(t, "capacity"),
			HalfLife: rapid.OneOf(rapid.Int64Range(1, 2000), upTo(math.MaxInt64)).Draw(t, "half-life"),
			Plain:    rapid.Bool().Draw(t, "plain"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		config := configs.Draw(t, "first")
		m := tableModel{Table: must(topk.NewWith(config)), capacity: config.Capacity, halfLife: config.HalfLife, exact: map[string]float64{}}
		m.now = rapid.SampledFrom([]int64{0, 0, 1, 1000, 1 << 24, 1 << 62, math.MaxInt64}).Draw(t, "start")
		weights := upTo(rapid.SampledFrom([]int64{1, 1000, topk.MaxCount}).Draw(t, "heaviest"))
		later := func() int64 { return max(m.now, nextHeight(t, m.now, m.halfLife)) }
		for range 3 {
			for _, key := range rapid.SliceOfN(tableKey, 0, 40).Draw(t, "keys") {
				if rapid.IntRange(0, 3).Draw(t, "wait") == 3 {
					m.advance(later())
				}
				n := weights.Draw(t, "n")
				must(m.AddN(key, n, m.now))
				m.exact[key] += float64(n) * topk.Scale
				m.total += float64(n) * topk.Scale
			}
			m.check(t, later())
			for range rapid.SampledFrom([]int{0, 0, 0, 70}).Draw(t, "doublings") {
				require.NoError(t, m.Merge(m.Table))
			}

			next, height := configs.Draw(t, "next"), later()
			if rapid.Bool().Draw(t, "same half-life") {
				next.HalfLife = m.halfLife
			}
			before := lowersOf(m.Table, height)
			adds, _ := m.Stats()
			require.NoError(t, m.SetConfig(next, height))
			require.Equal(t, next, m.Config())

			kept, total, least := lowersOf(m.Table, height), 0.0, math.Inf(1)
			for key, lower := range kept {
				require.InEpsilon(t, before[key], lower, 1e-12, key)
				total, least = total+lower, min(least, lower)
			}
			if len(kept) < next.Capacity {
				least = 0
			}
			// A key goes only for want of room, or because it has faded, or because no counter is that small.
			least = max(least, 0.5, topk.Scale*math.Exp2(-float64(height)/float64(next.HalfLife)))
			for key, lower := range before {
				entry := m.Estimate(key, height)
				require.Equal(t, entry.Lower, entry.Upper)
				if _, ok := kept[key]; !ok {
					require.Zero(t, entry.Upper)
					require.LessOrEqual(t, lower, least*(1+1e-12), key)
				}
			}
			if addsNow, _ := m.Stats(); len(kept) > 0 {
				require.Equal(t, adds, addsNow)
			}

			data := m.Encode()
			decoded, err := topk.Decode(data)
			require.NoError(t, err)
			require.Equal(t, data, decoded.Encode())
			m = tableModel{Table: m.Table, capacity: next.Capacity, halfLife: next.HalfLife, now: height, exact: kept, total: total}
			m.check(t, height)
		}
	})
}

func TestSmallCountsKeepTheirOrderInANewShape(t *testing.T) {
	const height = 500_000
	table := topk.MustNew(4, 100)
	for i, key := range []string{"c", "a", "d", "b"} {
		must(table.Add(key, height-800+int64(10*i)))
	}
	before, total := table.Top(4, height), table.Total(height)
	for _, halfLife := range []int64{100, 1, 50_000, 7} {
		require.NoError(t, table.SetConfig(topk.Config{Capacity: 50, HalfLife: halfLife}, height))
		table = must(topk.Decode(table.Encode()))
		require.Equal(t, before, table.Top(4, height))
		require.Equal(t, total, table.Total(height), "under one arrival in all")
	}
}

func TestOneArrivalSurvivesAnyHalfLife(t *testing.T) {
	for _, height := range []int64{0, 1, 999, math.MaxInt64} {
		table := topk.MustNew(2, 1000)
		must(table.Add("k", height))
		for _, halfLife := range []int64{math.MaxInt64, 3, 1, 1, 1 << 62} {
			require.NoError(t, table.SetConfig(topk.Config{Capacity: 2, HalfLife: halfLife}, height))
			require.Equal(t, []topk.Entry{{Key: "k", Upper: 1000, Lower: 1000}}, table.Top(2, height), "at %d, to %d", height, halfLife)
		}
	}
}

func TestSetConfigAtItsEdges(t *testing.T) {
	config := topk.Config{Capacity: 3, HalfLife: 5}
	table := topk.MustNew(2, 10)
	must(table.AddN("k", 8, 100))
	before := table.Encode()
	require.ErrorIs(t, table.SetConfig(topk.Config{HalfLife: 5}, 200), topk.ErrBadCapacity)
	require.ErrorIs(t, table.SetConfig(topk.Config{Capacity: 3}, 200), topk.ErrBadHalfLife)
	require.Equal(t, before, table.Encode())

	require.NoError(t, table.SetConfig(config, -1))
	require.Equal(t, int64(100), table.Height(), "a lower height counts as the latest")
	require.Equal(t, int64(4000), table.Estimate("k", 105).Lower)

	for _, empty := range []*topk.Table{table, {}, topk.MustNew(9, 9)} {
		require.NoError(t, empty.SetConfig(config, 1000))
		require.Equal(t, must(topk.NewWith(config)).Encode(), empty.Encode())
	}

	// A forged count at the edge of what decodes, which a new half-life carries over it.
	count := rawCounter(1<<32, 3<<60+1<<62)
	forged := slices.Concat(header("t", 2, 1, 10, 0, 1, 0, 1, 1), count, make([]byte, 16), count, count, []byte("\x01k"))
	table = must(topk.Decode(forged))
	require.ErrorIs(t, table.SetConfig(topk.Config{Capacity: 1, HalfLife: 2}, 1), topk.ErrCorrupt)
	require.Equal(t, forged, table.Encode())
}
