package native

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"gnosketch/go/throttle"
)

// tokenBuckets is the textbook limiter, with a bucket for every key and numbers
// that cannot wrap. A call is Blocks tokens, and a block brings Limit of them.
type tokenBuckets struct {
	throttle.Config
	buckets map[string]tokenBucket
}

type tokenBucket struct {
	tokens *big.Int
	height int64
}

func bucketsLike(l *throttle.Limiter) tokenBuckets {
	return tokenBuckets{l.Config(), map[string]tokenBucket{}}
}

func product(a, b int64) *big.Int { return new(big.Int).Mul(big.NewInt(a), big.NewInt(b)) }

func (m tokenBuckets) tokens(key string, height int64) *big.Int {
	if b, ok := m.buckets[key]; ok {
		tokens := product(max(0, height)-b.height, m.Limit)
		if tokens.Add(tokens, b.tokens).Cmp(product(m.Burst, m.Blocks)) < 0 {
			return tokens
		}
	}
	return product(m.Burst, m.Blocks)
}

func (m tokenBuckets) remaining(key string, height int64) int64 {
	tokens := m.tokens(key, height)
	if tokens.Sign() < 0 || height > 1<<62/m.Limit {
		return 0
	}
	return tokens.Div(tokens, big.NewInt(m.Blocks)).Int64()
}

func (m tokenBuckets) charge(key string, n, height int64) {
	tokens := m.tokens(key, height)
	m.buckets[key] = tokenBucket{tokens.Sub(tokens, product(n, m.Blocks)), max(0, height)}
}

func anyLimiter(t *rapid.T, callers int64) *throttle.Limiter {
	return must(throttle.NewWith(throttle.Config{
		Callers: int(upTo(callers).Draw(t, "callers")),
		Limit:   upTo(throttle.MaxLimit).Draw(t, "limit"),
		Blocks:  upTo(throttle.MaxLimit).Draw(t, "blocks"),
		Burst:   rapid.OneOf(rapid.Just[int64](0), upTo(throttle.MaxLimit)).Draw(t, "burst"),
		Seed:    rapid.Uint64().Draw(t, "seed"),
	}))
}

// checkRetryAfter wants RetryAfter to name the first height at which n calls remain.
func checkRetryAfter(t *rapid.T, l *throttle.Limiter, key string, n, height int64) {
	config, wait := l.Config(), l.RetryAfter(key, n, height)
	if n < 1 || n > config.Burst || height > 1<<62/config.Limit {
		require.EqualValues(t, -1, wait)
		return
	}
	then := max(0, height) + wait
	require.True(t, wait == 0 || wait > 0 && l.Remaining(key, then-1) < n, "too late: %d", wait)
	require.True(t, then > 1<<62/config.Limit || l.Remaining(key, then) >= n, "too soon: %d", wait)
}

// There are fewer keys than a group has slots, so every answer must be exact.
func TestLimiterIsAnExactBucket(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, now := anyLimiter(t, 3000), int64(0)
		model := bucketsLike(l)
		call := func(t *rapid.T) {
			now = nextHeight(t, max(0, now), model.Blocks)
			key := anyKey.Draw(t, "key")
			n := rapid.OneOf(upTo(model.Burst), upTo(model.Burst), rapid.Int64()).Draw(t, "n")
			remaining := model.remaining(key, now)
			require.Equal(t, remaining, l.Remaining(key, now))
			checkRetryAfter(t, l, key, n, now)
			allowed := 1 <= n && n <= remaining
			require.Equal(t, allowed, l.AllowN(key, n, now))
			if allowed {
				model.charge(key, n, now)
			}
			if now > 1<<40 && rapid.Bool().Draw(t, "it was a mistake") {
				now = 0
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"call": call, "call again": call, "call once more": call,
			"forgive": func(t *rapid.T) {
				key := anyKey.Draw(t, "key")
				l.Forgive(key)
				delete(model.buckets, key)
			},
			"reset": func(t *rapid.T) {
				if rapid.IntRange(0, 4).Draw(t, "really") == 3 {
					l.Reset()
					clear(model.buckets)
				}
			},
			"": func(t *rapid.T) {
				for key := range model.buckets {
					require.Equal(t, model.remaining(key, now), l.Remaining(key, now), "%q", key)
				}
				require.Zero(t, l.Overflows())
			},
		})
	})
}

// With 100 keys for 32 or 64 slots, and with wrong heights and Forgive among
// them, no key ever has more than its bucket holds.
func TestCrowdedLimiterGivesNothingExtra(t *testing.T) {
	keys, crowded := numbered("", 100), 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		l := must(throttle.NewWith(throttle.Config{Callers: 1 + random.IntN(32), Limit: 1 + random.Int64N(5),
			Blocks: 20 + random.Int64N(200), Burst: random.Int64N(8), Seed: seed}))
		model, now := bucketsLike(l), int64(0)
		for step := range 600 {
			now += random.Int64N(2)
			key, n, height := keys[random.IntN(len(keys))], 1+random.Int64N(model.Burst), now
			switch random.IntN(40) {
			case 0:
				height = []int64{math.MinInt64, -1, now / 2, now + 500, 1 << 50, math.MaxInt64}[random.IntN(6)]
			case 1, 2, 3:
				l.Forgive(key)
				delete(model.buckets, key)
				require.Equal(t, model.Burst, l.Remaining(key, now))
			}
			remaining := l.Remaining(key, height)
			require.LessOrEqual(t, remaining, model.remaining(key, height))
			require.Equal(t, n <= remaining, l.AllowN(key, n, height))
			if n <= remaining {
				model.charge(key, n, height)
			}
			if step%20 == 0 {
				for _, key := range keys {
					require.LessOrEqual(t, l.Remaining(key, now), model.remaining(key, now), "seed %d, key %s", seed, key)
				}
			}
		}
		if l.Overflows() > 0 {
			crowded++
		}
	}
	require.Greater(t, crowded, 30)
}

// Thousands of keys pass through the group of the key that had the wrong height.
func TestAWrongHeightHarmsOneKey(t *testing.T) {
	for _, wrong := range []int64{math.MinInt64, -1, 0, 20_000, 1 << 40, 1 << 62 / 5, math.MaxInt64} {
		l := throttle.MustNew(16, 5, 100)
		for i, key := range numbered("", 3000) {
			now := int64(10 * i) // ten keys owe at a time
			if i%500 == 7 {
				l.Allow("wrong", wrong)
			}
			require.EqualValues(t, 5, l.Remaining(key, now), "height %d, key %s", wrong, key)
			require.True(t, l.AllowN(key, 5, now))
			if i > 0 {
				require.Zero(t, l.Remaining(strconv.Itoa(i-1), now))
			}
		}
	}
}

// Even a group that is full of wrong heights keeps them out of its floor.
func TestWrongHeightsStayOutOfTheFloor(t *testing.T) {
	l := throttle.MustNew(1, 5, 100)
	for _, key := range numbered("wrong", 32) {
		require.True(t, l.Allow(key, 1<<40))
	}
	for i, key := range numbered("", 100) {
		require.True(t, l.AllowN(key, 5, int64(100*i)))
		require.False(t, l.Allow(key, int64(100*i)))
	}
}

func TestLimiterAtItsCapacity(t *testing.T) {
	for _, callers := range []int{1, 16, 17, 100, 1000, 30_000} {
		l, random := throttle.MustNew(callers, 3, 100), rand.New(rand.NewPCG(1, 2))
		model, differ, asked := bucketsLike(l), 0, 0
		for period := int64(0); asked < 60_000; period++ { // each has new callers, who all owe at once
			keys := numbered(strconv.FormatInt(period, 10)+"/", callers)
			for step := range int64(2) {
				for _, key := range keys {
					n, now := 1+random.Int64N(3), 200*period+10*step
					want := n <= model.remaining(key, now)
					if want {
						model.charge(key, n, now)
					}
					if asked++; l.AllowN(key, n, now) != want {
						differ++
					}
				}
			}
		}
		require.LessOrEqual(t, differ, asked/1000, "%d callers", callers)
		require.LessOrEqual(t, l.Overflows(), int64(asked/1000), "%d callers", callers)
	}
}

func TestASteadyCallerGetsTheWholeRate(t *testing.T) {
	for _, rate := range [][2]int64{{20, 1000}, {7, 1000}, {3000, 7}, {1, 1}} {
		limit, blocks := rate[0], rate[1]
		l, served := throttle.MustNew(10, limit, blocks), int64(0)
		for height := range 50*blocks + 1 {
			for l.Allow("a", height) {
				served++
			}
		}
		require.Equal(t, limit+50*limit, served, rate)
	}
}

func TestLimiterConfigs(t *testing.T) {
	good := throttle.Config{Callers: throttle.MaxCallers, Limit: throttle.MaxLimit, Blocks: throttle.MaxLimit, Seed: 9}
	for _, bad := range []int64{math.MinInt64, -1, 0, throttle.MaxLimit + 1, math.MaxInt64} {
		callers, limit, blocks, burst := good, good, good, good
		callers.Callers, limit.Limit, blocks.Blocks, burst.Burst = int(bad), bad, bad, cmp.Or(bad, -2)
		require.ErrorIs(t, errOf(throttle.NewWith(callers)), throttle.ErrBadCallers)
		require.ErrorIs(t, errOf(throttle.NewWith(limit)), throttle.ErrBadLimit)
		require.ErrorIs(t, errOf(throttle.NewWith(blocks)), throttle.ErrBadBlocks)
		require.ErrorIs(t, errOf(throttle.NewWith(burst)), throttle.ErrBadBurst)
	}
	require.PanicsWithError(t, throttle.ErrBadCallers.Error(), func() { throttle.MustNew(throttle.MaxCallers+1, 1, 1) })
	l := must(throttle.NewWith(good))
	good.Burst = good.Limit
	require.Equal(t, good, l.Config())

	// The greatest debt at the greatest height.
	last := 1 << 62 / good.Limit
	require.True(t, l.AllowN("a", good.Burst, last))
	require.Equal(t, last+good.Blocks, l.RetryAfter("a", good.Burst, 0))
	require.False(t, l.Allow("a", 0) || l.Allow("a", last) || l.Allow("b", last+1))
}

// The limiter has its own copy of the hash and of the walk to a page.
func TestLimiterMatchesTheReference(t *testing.T) {
	const groupSize = 33 * 12
	for _, trial := range trials() {
		l := must(throttle.NewWith(throttle.Config{Callers: min(trial.size, throttle.MaxCallers), Limit: 3, Blocks: 5, Seed: trial.seed}))
		pages := storedPages(l)
		groups := len(pages[0]) / groupSize
		require.GreaterOrEqual(t, 32*groups*len(pages), 2*l.Config().Callers)
		for _, key := range trial.keys {
			l.Reset()
			require.True(t, l.Allow(key, 100))
			hash, want := referenceHash(key, trial.seed, 0), make([]byte, groups*groupSize)
			group := int(hash % uint64(groups*len(pages)))
			slot := want[group%groups*groupSize:]
			binary.BigEndian.PutUint64(slot, 100*3+5)
			binary.BigEndian.PutUint32(slot[8:], uint32(hash>>32))
			require.True(t, bytes.Equal(want, pages[group/groups]), "%d callers", trial.size)
		}
	}
}
