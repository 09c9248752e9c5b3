// Package scan is the plain top-k table: a slice of keys and one of weights, which
// every call scans. Nothing fades. A later arrival weighs more instead, so the
// weights overflow after 1,024 half-lives.
package scan

import "math"

const halfLife = 1000

// Add gives a key that is not held the lightest one's place, and its weight too.
func Add(keys []string, weights []float64, key string, height int64) {
	arrival := math.Exp2(float64(height) / halfLife)
	for i, held := range keys {
		if held == key {
			weights[i] += arrival
			return
		}
	}
	lightest, least := 0, weights[0]
	for i, weight := range weights {
		if weight < least {
			lightest, least = i, weight
		}
	}
	keys[lightest], weights[lightest] = key, least+arrival
}

func Estimate(keys []string, weights []float64, key string, height int64) float64 {
	for i, held := range keys {
		if held == key {
			return weights[i] / math.Exp2(float64(height)/halfLife)
		}
	}
	return 0
}
