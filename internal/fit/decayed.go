package fit

import (
	"hash/maphash"
	"math"

	"gnosketch/go/decaytopk"
	"gnosketch/internal/keyfile"
)

// maxArrival is the most that an arrival may weigh. It is far from where a float overflows.
const maxArrival = 0x1p500

// decayed holds every key's exact decayed count, as a weight. An arrival weighs
// 1 at the height base, and twice as much with each half-life after it.
type decayed struct {
	halfLife, base, height int64
	weights                map[uint64]float64
}

var seed = maphash.MakeSeed()

// fingerprint stands for a key, to save a second copy of them all.
func fingerprint(key string) uint64 {
	return maphash.String(seed, key)
}

func (d *decayed) weight(key string) float64 {
	return d.weights[fingerprint(key)]
}

// arrival returns what an arrival weighs at the latest height.
func (d *decayed) arrival() float64 {
	halfLives := float64(d.height-d.base) / float64(d.halfLife)
	return math.Exp2(halfLives)
}

func (d *decayed) add(a keyfile.Arrival) {
	d.height = a.Height
	if d.arrival() > maxArrival {
		d.rebase()
	}
	d.weights[fingerprint(a.Key)] += float64(a.Count) * d.arrival()
}

// rebase scales the weights so that an arrival weighs 1 again.
func (d *decayed) rebase() {
	arrival := d.arrival()
	for key := range d.weights {
		d.weights[key] /= arrival
		if d.weights[key] == 0 {
			delete(d.weights, key)
		}
	}
	d.base = d.height
}

// top returns how many keys the true top ten has, and the weight that ties with
// the last of them. It leaves out keys that have faded past what a table shows.
func (d *decayed) top() (keys int, least float64) {
	faintest := d.arrival() / decaytopk.Scale
	for _, key := range leading(d.weights) {
		if d.weights[key] >= faintest {
			keys++
			least = d.weights[key]
		}
	}
	return keys, least * (1 - 1e-9)
}
