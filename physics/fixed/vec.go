package fixed

import "image"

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

// Box is an upright rectangle.
type Box struct{ Min, Max Vec }

// Around is the smallest box that holds the points, of which there must be at least one.
func Around(points ...Vec) Box {
	box := Box{points[0], points[0]}
	for _, p := range points[1:] {
		box.Min = Vec{min(box.Min.X, p.X), min(box.Min.Y, p.Y)}
		box.Max = Vec{max(box.Max.X, p.X), max(box.Max.Y, p.Y)}
	}
	return box
}

// Centered is the box of a size about a point.
func Centered(center, size Vec) Box {
	low := center.Sub(Vec{size.X / 2, size.Y / 2})
	return Box{low, low.Add(size)}
}

// Size is the width and height.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Center is the middle.
func (b Box) Center() Vec { return Vec{(b.Min.X + b.Max.X) / 2, (b.Min.Y + b.Max.Y) / 2} }

// Moved is the box shifted by an offset.
func (b Box) Moved(by Vec) Box { return Box{b.Min.Add(by), b.Max.Add(by)} }

// Union is the smallest box that holds both.
func (b Box) Union(other Box) Box { return Around(b.Min, b.Max, other.Min, other.Max) }

// Contains counts the edges as inside.
func (b Box) Contains(p Vec) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X && b.Min.Y <= p.Y && p.Y <= b.Max.Y
}

// Corners go clockwise from the top left.
func (b Box) Corners() [4]Vec {
	return [4]Vec{{b.Min.X, b.Max.Y}, b.Max, {b.Max.X, b.Min.Y}, b.Min}
}
