package live

import (
	"encoding/binary"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"gnosketch/go/bloom"
	"gnosketch/go/keycount"
	"gnosketch/go/keyset"
)

// setOf has the keys from up to to.
func setOf(from, to int) *keyset.Set {
	set := keyset.New()
	for i := from; i < to; i++ {
		set.Add(strconv.Itoa(i))
	}
	return set
}

// crowd returns a set whose digests differ only in four bytes, which start at place.
func crowd(t *testing.T, keys, place int) *keyset.Set {
	data := binary.AppendUvarint([]byte("gss\x02"), uint64(keys))
	for i := range keys {
		digest := []byte("a digest of 20 bytes")
		binary.BigEndian.PutUint32(digest[place:], uint32(i))
		data = append(data, digest...)
	}
	set, err := keyset.Decode(data)
	require.NoError(t, err)
	return set
}

func TestCutsAreFewAndCarryTheWholeDifference(t *testing.T) {
	// Every page of these is dense, so they encode as a full filter does.
	largest := func(prefix string) *bloom.Filter {
		filter := bloom.MustNew(1_700_000, 0.01)
		for i := range 20_000 {
			filter.Add(prefix + strconv.Itoa(i))
		}
		return filter
	}
	empty, first, second, amended := bloom.MustNew(1_700_000, 0.01), largest("a"), largest("b"), largest("a")
	for i := range 10 {
		amended.Add("late" + strconv.Itoa(i))
	}
	large, crowded := setOf(0, 100_000), crowd(t, 60_000, 3)
	require.NoError(t, crowded.Merge(setOf(0, 5000)))
	for name, c := range map[string]struct {
		kind                string
		old, next           content
		transactions, bytes int
	}{
		"a first filter":      {"bloom", empty, first, 4, 2_100_000},
		"another filter":      {"bloom", first, second, 4, 2_100_000},
		"ten more keys":       {"bloom", first, amended, 1, 10 * 4200},
		"an empty filter":     {"bloom", first, empty, 4, 400},
		"the same again":      {"bloom", first, first, 0, 0},
		"a first set":         {"keyset", keyset.New(), large, 4, 2_001_000},
		"ten more in a set":   {"keyset", large, setOf(0, 100_010), 1, 10 * 9000},
		"an empty set":        {"keyset", large, keyset.New(), 4, 400},
		"a crowded range":     {"keyset", keyset.New(), crowded, 4, 1_301_000},
		"a crowd is replaced": {"keyset", crowded, setOf(0, 5000), 2, 20_000},
	} {
		chain, err := decode(c.kind, c.old.Encode())
		require.NoError(t, err)
		cut, total := bestCut(c.old, c.next, fullSize), 0
		for _, step := range cut.steps {
			sent, replaced := 0, 0
			for _, p := range step.pieces {
				require.NoError(t, chain.LoadPiece(p.i, p.n, p.data))
				require.True(t, p.n == cut.n || c.kind != "bloom", name)
				sent, replaced = sent+len(p.data), replaced+len(p.old)
			}
			require.Less(t, sent, fullSize.sent, name)
			require.Less(t, replaced, answerBytes, name)
			total += sent
		}
		require.True(t, string(chain.Encode()) == string(c.next.Encode()), name)
		require.LessOrEqual(t, len(cut.steps), c.transactions, name)
		require.LessOrEqual(t, total, c.bytes, name)
	}
}

func TestACrowdThatNoPiecePartsIsRefused(t *testing.T) {
	finest := bestCut(keyset.New(), crowd(t, 30_000, 12), fullSize)
	require.ErrorContains(t, new(Plan).adopt(t.Context(), finest), "nearly the same digest")
}

func TestTheGuardTakesKeysThatGoAndCountsThatFallTogether(t *testing.T) {
	counts := func(changes map[int]int64) *keycount.Counts {
		c := keycount.New()
		for i := range 20 {
			require.NoError(t, c.Set(strconv.Itoa(i), 256))
		}
		for i, count := range changes {
			require.NoError(t, c.Set(strconv.Itoa(i), count))
		}
		return c
	}
	words, tooMuch := weigh(counts(nil), counts(map[int]int64{0: 0, 1: 255, 2: 257, 3: 1 << 40, 4: 511, 20: 1, 21: 1}))
	require.Equal(t, "1 of its 20 keys would go, and 2 would come; 1 would fall, and 3 would rise", words)
	require.False(t, tooMuch, "a tenth is allowed")
	_, tooMuch = weigh(counts(nil), counts(map[int]int64{0: 0, 1: 255, 2: 1}))
	require.True(t, tooMuch)
}
