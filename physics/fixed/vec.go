package fixed

import (
	"image"
	"math/bits"
)

// Vec is a point or a direction. Y is up.
type Vec struct{ X, Y Num }

// V builds a Vec from floats.
func V(x, y float64) Vec { return Vec{FromFloat(x), FromFloat(y)} }

// FromPoint builds a Vec from whole numbers.
func FromPoint(p image.Point) Vec { return Vec{FromInt(p.X), FromInt(p.Y)} }

// Floor rounds both parts down.
func (v Vec) Floor() image.Point { return image.Pt(v.X.Floor(), v.Y.Floor()) }

// Limited keeps both parts within Limit, which is what a file can hold.
func (v Vec) Limited() Vec {
	const most = Limit * One
	return Vec{min(max(v.X, -most), most), min(max(v.Y, -most), most)}
}

// Add is v + other.
func (v Vec) Add(other Vec) Vec { return Vec{v.X + other.X, v.Y + other.Y} }

// Sub is v - other.
func (v Vec) Sub(other Vec) Vec { return Vec{v.X - other.X, v.Y - other.Y} }

// Scale multiplies both parts.
func (v Vec) Scale(by Num) Vec { return Vec{v.X.Mul(by), v.Y.Mul(by)} }

// Floats gives both parts as floats.
func (v Vec) Floats() (x, y float64) { return v.X.Float(), v.Y.Float() }

// Dot is the dot product in raw units, in which One × One stands for 1. The caller must keep it from overflowing.
func (v Vec) Dot(other Vec) Num { return v.X*other.X + v.Y*other.Y }

// Neg is the vector that points the other way.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Part is v × part ÷ whole, with no rounding in between.
func (v Vec) Part(part, whole Num) Vec {
	return Vec{MulDiv(v.X, part, whole), MulDiv(v.Y, part, whole)}
}

// Longest is the larger of the absolute values of X and Y.
func (v Vec) Longest() Num { return max(v.X.Abs(), v.Y.Abs()) }

// Length is the vector's length, rounded down and exact to about nine digits.
func (v Vec) Length() Num {
	if v.X == 0 || v.Y == 0 {
		return v.Longest()
	}
	shift := max(bits.Len64(uint64(v.Longest()))-31, 0)
	x, y := v.X.Abs()>>shift, v.Y.Abs()>>shift
	return sqrt(x*x+y*y) << shift
}

// WithLength is the vector of a length that points the same way. The zero Vec stays zero.
func (v Vec) WithLength(length Num) Vec {
	if v == (Vec{}) {
		return v
	}
	shift := max(31-bits.Len64(uint64(v.Longest())), 0) // Scale a short vector up, or its length has too few digits.
	v = Vec{v.X << shift, v.Y << shift}
	return v.Part(length, v.Length())
}
