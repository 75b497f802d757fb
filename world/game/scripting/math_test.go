package scripting

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestMathAgreesWithTheLibrary(t *testing.T) {
	randomState := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		x, y := (randomState.Float64()-0.5)*40, (randomState.Float64()-0.5)*40
		for _, pair := range [][2]float64{{mathFunctions{}.Sin(x), math.Sin(x)}, {mathFunctions{}.Cos(x), math.Cos(x)}, {mathFunctions{}.Atan2(y, x), math.Atan2(y, x)}} {
			if math.Abs(pair[0]-pair[1]) > 1e-14 {
				t.Fatalf("at %v, %v: got %v, want %v", x, y, pair[0], pair[1])
			}
		}
	}
}
