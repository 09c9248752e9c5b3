package math

import (
	std "math"
	"testing"
)

func TestMathIsTheVMs(t *testing.T) {
	check := func(name string, x, got, want float64) {
		if got != want {
			t.Errorf("%s(%v) is %v, not %v", name, x, got, want)
		}
	}
	for at := 1e-8; at < 1; at *= 1.3 {
		for _, x := range []float64{at, 1 - at, 0.25 + at/2, std.Exp2(std.Floor(std.Log2(at)))} {
			check("log", x, Log(x), std.Log(x))
			check("log1p", -x, Log1p(-x), std.Log1p(-x))
			check("exp", -x, Exp(-x), std.Exp(-x))
			for _, y := range []float64{x, -x, -50 * x} {
				check("expm1", y, Expm1(y), std.Expm1(y))
			}
		}
	}
}
