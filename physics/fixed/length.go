package fixed

import "math/bits"

// Dot is the dot product in raw units, One² to 1. The caller keeps it from overflowing.
func (v Vec) Dot(other Vec) Num { return v.X*other.X + v.Y*other.Y }

// Neg points the other way.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Part is v × part ÷ whole, with no rounding in between.
func (v Vec) Part(part, whole Num) Vec {
	return Vec{MulDiv(v.X, part, whole), MulDiv(v.Y, part, whole)}
}

// Longest is the larger of the two parts, whatever their signs.
func (v Vec) Longest() Num { return max(v.X.Abs(), v.Y.Abs()) }

// Length is rounded down, and exact to about nine digits.
func (v Vec) Length() Num {
	if v.X == 0 || v.Y == 0 {
		return v.Longest()
	}
	shift := max(bits.Len64(uint64(v.Longest()))-31, 0)
	x, y := v.X.Abs()>>shift, v.Y.Abs()>>shift
	return sqrt(x*x+y*y) << shift
}

// WithLength points the same way. The zero Vec stays as it is.
func (v Vec) WithLength(length Num) Vec {
	if v == (Vec{}) {
		return v
	}
	shift := max(31-bits.Len64(uint64(v.Longest())), 0) // A short one's length has too few digits.
	v = Vec{v.X << shift, v.Y << shift}
	return v.Part(length, v.Length())
}

// GeometricMean is the square root of a × b, for two numbers that are not negative.
func GeometricMean(a, b Num) Num {
	shiftA, shiftB := max(bits.Len64(uint64(a))-30, 0)&^1, max(bits.Len64(uint64(b))-30, 0)&^1
	return sqrt((a>>shiftA)*(b>>shiftB)) << ((shiftA + shiftB) / 2)
}

// sqrt is the whole square root, by Newton's method from above.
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

// Sign is -1, 0 or 1, as a plain factor.
func (n Num) Sign() Num { return min(max(n, -1), 1) }

// Plus is every place that another box covers while its origin is somewhere in this one.
func (b Box) Plus(other Box) Box { return Box{b.Min.Add(other.Min), b.Max.Add(other.Max)} }

// Grown is larger by a margin on every side.
func (b Box) Grown(margin Num) Box { return b.Plus(Box{Vec{-margin, -margin}, Vec{margin, margin}}) }

// Touches counts boxes that only share an edge.
func (b Box) Touches(other Box) bool {
	return b.Min.X <= other.Max.X && other.Min.X <= b.Max.X && b.Min.Y <= other.Max.Y && other.Min.Y <= b.Max.Y
}

// Spanning is the box with two points at opposite corners.
func Spanning(a, b Vec) Box {
	return Box{Vec{min(a.X, b.X), min(a.Y, b.Y)}, Vec{max(a.X, b.X), max(a.Y, b.Y)}}
}
