// Package math stands in for the standard one in the Go that is generated from p/.
// It is never deployed.
//
// A shape must be the same in the VM and on every processor. Go's math is not: it
// has assembly for some, and on others fuses a product with a sum, which skips a
// rounding. These functions take the methods and coefficients of fdlibm, as gno's
// do, and give its results to the last bit for the arguments that sizing has. A
// float64 conversion around a product forbids the fusing.
package math

import std "math"

const (
	E, Ln2                        = std.E, std.Ln2
	MaxInt32, MaxInt64, MaxUint64 = std.MaxInt32, std.MaxInt64, std.MaxUint64
)

// These are exact on every processor.
var Ceil, Round, Max, Min = std.Ceil, std.Round, std.Max, std.Min

// ln 2 in two parts. The first has so few bits that its multiples are exact.
const ln2High, ln2Low = 6.93147180369123816490e-01, 1.90821492927058770002e-10

// The series of ln((1+s)/(1-s))/s - 2, by the power of s.
const (
	s2, s4   = 6.666666666666735130e-01, 3.999999999940941908e-01
	s6, s8   = 2.857142874366239149e-01, 2.222219843214978396e-01
	s10, s12 = 1.818357216161805012e-01, 1.531383769920937332e-01
	s14      = 1.479819860511658591e-01
)

// Log returns ln x, for x above 0 and up to 1.
func Log(x float64) float64 {
	f, k := nearOne(x)
	s := f / (2 + f)
	z := float64(s * s)
	w := float64(z * z)
	return logOf(f, k, float64(z*series(w, s2, s6, s10, s14))+float64(w*series(w, s4, s8, s12)), 0)
}

// Log1p returns ln(1+x), for x between -1 and -2^-29.
func Log1p(x float64) float64 {
	f, k, lost := x, 0.0, 0.0
	if x <= std.Sqrt2/2-1 {
		sum := 1 + x
		if f, k = nearOne(sum); k != 0 {
			lost = (x - (sum - 1)) / sum
		}
	}
	s := f / (2 + f)
	z := float64(s * s)
	return logOf(f, k, float64(z*series(z, s2, s4, s6, s8, s10, s12, s14)), lost)
}

// nearOne returns x as (1+f)*2^k, with 1+f within a factor √2 of 1.
func nearOne(x float64) (f, k float64) {
	for ; x < std.Sqrt2/2; k-- {
		x = float64(2 * x)
	}
	return x - 1, k
}

// logOf returns ln((1+f)*2^k) + lost, given the sum of the series at s = f/(2+f).
func logOf(f, k, tail, lost float64) float64 {
	half := float64(0.5 * f * f)
	small := float64(f/(2+f)*(half+tail)) + (float64(k*ln2Low) + lost)
	return float64(k*ln2High) - (half - small - f)
}

// Exp returns e^x, for x from -40 to 0.
func Exp(x float64) float64 {
	if x > -1.0/(1<<28) {
		return 1 + x
	}
	high, low, k := nearZero(x)
	r := high - low
	z := float64(r * r)
	c := r - float64(z*series(z, 1.66666666666666657415e-01, -2.77777777770155933842e-03,
		6.61375632143793436117e-05, -1.65339022054652515390e-06, 4.13813679705723846039e-08))
	return (1 - (low - r*c/(2-c) - high)) / float64(int64(1)<<uint(-k))
}

// Expm1 returns e^x - 1, for x up to 1 that is not within 2^-54 of 0.
func Expm1(x float64) float64 {
	if x < -40 {
		return -1
	}
	high, low, k := nearZero(x)
	r := high - low
	lost, z := high-r-low, float64(0.5*r*r)
	q := series(z, 1, -3.33333333333331316428e-02, 1.58730158725481460165e-03,
		-7.93650757867487942473e-05, 4.00821782732936239552e-06, -2.01099218183624371326e-07)
	t := 3 - float64(0.5*r*q)
	c := float64(z * ((q - t) / (6 - float64(r*t))))
	c = float64(r*(c-lost)) - lost - z // e^r - 1 is r - c
	switch {
	case k == 0:
		return r - c
	case k == -1:
		return float64(0.5*(r-c)) - 0.5
	case k < 0:
		return (1-(c-r))/float64(int64(1)<<uint(-k)) - 1
	case r < -0.25:
		return float64(2 * (r + 0.5 - c))
	}
	return 1 + float64(2*(r-c))
}

// nearZero returns x as high - low + k*ln 2, for the nearest k.
func nearZero(x float64) (high, low float64, k int) {
	half := 0.5
	if x < 0 {
		half = -0.5
	}
	k = int(float64(std.Log2E*x) + half)
	return x - float64(float64(k)*ln2High), float64(float64(k) * ln2Low), k
}

// series returns the polynomial in x with these coefficients, lowest power first.
func series(x float64, coefficients ...float64) (sum float64) {
	for i := len(coefficients) - 1; i >= 0; i-- {
		sum = coefficients[i] + float64(x*sum)
	}
	return sum
}
