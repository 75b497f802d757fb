package scripting

import (
	"errors"
	"math"

	"go.starlark.net/starlark"

	"tilewright/physics/fixed"
	"tilewright/world/field"
)

// mathFunctions is the global Math. It gives the same bits on every machine, unlike Go's math package. It uses only
// operations that IEEE 754 defines exactly, and writes float64(a*b) wherever a compiler could otherwise fuse a product
// with a sum.
type mathFunctions struct{}

var _ = field.Declare[mathFunctions]("Math", "Functions that give the same answer on every machine. Angles are in radians.",
	field.Method("Pi", "Half a turn."),
	field.Method("Floor(x)", "Rounds x down to an int."),
	field.Method("Ceil(x)", "Rounds x up to an int."),
	field.Method("Round(x)", "The nearest int; halves go away from 0."),
	field.Method("Sign(x)", "-1, 0 or 1."),
	field.Method("Clamp(x, low, high)", "Limits x to the range from low to high."),
	field.Method("Lerp(a, b, t)", "The number that is a fraction t of the way from a to b."),
	field.Method("Sqrt(x)", "The square root."),
	field.Method("Pow(x, n)", "x to a whole power."),
	field.Method("Sin(angle)", "The sine."),
	field.Method("Cos(angle)", "The cosine."),
	field.Method("Atan2(y, x)", "The angle of a direction, counterclockwise from right."),
	field.Method("Distance(a, b)", "How far apart two points are."),
	field.Method("Toward(a, b, distance)", "Moves from a toward b by a distance, stopping at b, and returns that point."),
)

func (mathFunctions) Pi() float64 { return math.Pi }

func (mathFunctions) Floor(x float64) (starlark.Int, error) { return whole(math.Floor(x)) }
func (mathFunctions) Ceil(x float64) (starlark.Int, error)  { return whole(math.Ceil(x)) }
func (mathFunctions) Round(x float64) (starlark.Int, error) { return whole(math.Round(x)) }

func whole(x float64) (starlark.Int, error) { return starlark.NumberToInt(starlark.Float(x)) }

func (mathFunctions) Sign(x float64) int {
	switch {
	case x < 0:
		return -1
	case x > 0:
		return 1
	}
	return 0
}

// Clamp gives back one of its arguments, so ints stay ints.
func (mathFunctions) Clamp(x, low, high starlark.Value) (starlark.Value, error) {
	var numbers [3]float64
	for i, v := range [...]starlark.Value{x, low, high} {
		var ok bool
		if numbers[i], ok = starlark.AsFloat(v); !ok {
			return nil, wrongType("a number", v)
		}
	}
	switch {
	case numbers[0] < numbers[1]:
		return low, nil
	case numbers[0] > numbers[2]:
		return high, nil
	}
	return x, nil
}

func (mathFunctions) Lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }

func (mathFunctions) Sqrt(x float64) (float64, error) {
	if x < 0 {
		return 0, errors.New("a number below 0 has no square root")
	}
	return math.Sqrt(x), nil
}

func (mathFunctions) Pow(x float64, n int) float64 {
	power := 1.0
	for left := max(n, -n); left > 0; left, x = left/2, x*x {
		if left%2 == 1 {
			power *= x
		}
	}
	if n < 0 {
		return 1 / power
	}
	return power
}

// seriesTerms is enough terms of a Taylor series for full precision, over the reduced ranges that Sin and Atan2 use.
const seriesTerms = 12

func (mathFunctions) Sin(angle float64) float64 {
	x := math.Remainder(angle, 2*math.Pi)
	if math.Abs(x) > math.Pi/2 {
		x = math.Copysign(math.Pi, x) - x
	}
	sum := 1.0
	for n := 2 * seriesTerms; n > 0; n -= 2 {
		sum = 1 - sum*x*x/float64(n*(n+1))
	}
	return x * sum
}

func (m mathFunctions) Cos(angle float64) float64 {
	return m.Sin(math.Pi/2 - math.Remainder(angle, 2*math.Pi))
}

func (mathFunctions) Atan2(y, x float64) float64 {
	small, large := min(math.Abs(x), math.Abs(y)), max(math.Abs(x), math.Abs(y))
	if large == 0 {
		return 0
	}
	t := small / large
	for range 2 { // Each round halves the angle, so that the series is short.
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	sum := 0.0
	for n := 2*seriesTerms + 1; n > 0; n -= 2 {
		sum = 1/float64(n) - float64(t*t*sum)
	}
	angle := float64(4 * t * sum)
	if math.Abs(y) > math.Abs(x) {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

func (mathFunctions) Distance(a, b fixed.Vec) float64 {
	x, y := b.Sub(a).Floats()
	return math.Sqrt(float64(x*x) + float64(y*y))
}

func (m mathFunctions) Toward(a, b fixed.Vec, distance fixed.Num) fixed.Vec {
	gap, whole := b.Sub(a), fixed.FromFloat(m.Distance(a, b))
	if whole <= max(distance, 0) {
		return b
	}
	return a.Add(fixed.Vec{X: fixed.MulDiv(gap.X, distance, whole), Y: fixed.MulDiv(gap.Y, distance, whole)})
}
