package filter

import (
	"math"
	"testing"
)

func TestMathIsTheVMs(t *testing.T) {
	check := func(name string, x, got, want float64) {
		if got != want {
			t.Errorf("%s(%v) is %v, not %v", name, x, got, want)
		}
	}
	for at := 1e-8; at < 1; at *= 1.3 {
		for _, x := range []float64{at, 1 - at, 0.25 + at/2, math.Exp2(math.Floor(math.Log2(at)))} {
			check("log", x, log(x), math.Log(x))
			check("log1p", -x, log1p(-x), math.Log1p(-x))
			check("exp", -x, exp(-x), math.Exp(-x))
			for _, y := range []float64{x, -x, -50 * x} {
				check("expm1", y, expm1(y), math.Expm1(y))
			}
		}
	}
}
