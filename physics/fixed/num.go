// Package fixed holds the fixed-point numbers that decide play: Num, the vector Vec and the rectangle Box. They are
// integers, so every machine gets the same answer.
package fixed

import (
	"math"
	"math/bits"
	"strconv"
)

// Num is a fixed-point number.
type Num int64

const (
	// One is chosen so that six decimal places, a sixtieth (one step) and a
	// pixel of any usual tile size are all exact.
	One Num = 6_000_000
	// Half is 0.5.
	Half = One / 2
	// Limit is the largest magnitude that users may enter.
	Limit = 1e9
	// StepsPerSecond is how many steps of the game make a second.
	StepsPerSecond = 60
)

// FromInt converts exactly.
func FromInt(n int) Num { return Num(n) * One }

// FromFloat rounds to the nearest Num.
func FromFloat(f float64) Num { return Num(math.Round(f * float64(One))) }

// Float is the nearest float64.
func (n Num) Float() float64 { return float64(n) / float64(One) }

// Decimal is the float with the fewest digits that converts back to n.
func (n Num) Decimal() float64 {
	if short := math.Round(float64(n)/6) / 1e6; FromFloat(short) == n {
		return short
	}
	return math.Round(float64(n)/0.6) / 1e7
}

func (n Num) String() string { return strconv.FormatFloat(n.Decimal(), 'f', -1, 64) }

// Floor rounds down to a whole number.
func (n Num) Floor() int { return FloorDiv(n, One) }

// Abs drops the sign.
func (n Num) Abs() Num { return max(n, -n) }

// Mul multiplies, rounding toward zero.
func (n Num) Mul(by Num) Num {
	if n.Abs()|by.Abs() < 1<<31 {
		return n * by / One
	}
	return MulDiv(n, by, One)
}

// Div divides, rounding toward zero.
func (n Num) Div(by Num) Num { return MulDiv(n, One, by) }

// MulDiv is a × b ÷ c with no rounding in between. It saturates on overflow and on c = 0.
func MulDiv(a, b, c Num) Num {
	size := uint64(math.MaxInt64)
	if high, low := bits.Mul64(uint64(a.Abs()), uint64(b.Abs())); high < uint64(c.Abs()) {
		quotient, _ := bits.Div64(high, low, uint64(c.Abs()))
		size = min(size, quotient)
	}
	if a^b^c < 0 {
		return -Num(size)
	}
	return Num(size)
}

// FloorDiv is a ÷ b rounded down, for b > 0.
func FloorDiv[T ~int | ~int64](a, b T) int {
	quotient := a / b
	if a%b < 0 {
		quotient--
	}
	return int(quotient)
}

// GeometricMean is the square root of a × b, for two numbers that are not negative.
func GeometricMean(a, b Num) Num {
	shiftA, shiftB := max(bits.Len64(uint64(a))-30, 0)&^1, max(bits.Len64(uint64(b))-30, 0)&^1
	return sqrt((a>>shiftA)*(b>>shiftB)) << ((shiftA + shiftB) / 2)
}

// sqrt is the integer square root, by Newton's method from above.
func sqrt(n Num) Num {
	if n <= 0 {
		return 0
	}
	for guess := Num(1) << ((bits.Len64(uint64(n)) + 1) / 2); ; {
		next := (guess + n/guess) / 2
		if next >= guess {
			return guess
		}
		guess = next
	}
}

// Sign is -1, 0 or 1 in raw units, to multiply by with the * operator.
func (n Num) Sign() Num { return min(max(n, -1), 1) }
