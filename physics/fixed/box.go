package fixed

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

// Contains says whether a point is inside the box or on its edge.
func (b Box) Contains(p Vec) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X && b.Min.Y <= p.Y && p.Y <= b.Max.Y
}

// Corners go clockwise from the top left.
func (b Box) Corners() [4]Vec {
	return [4]Vec{{b.Min.X, b.Max.Y}, b.Max, {b.Max.X, b.Min.Y}, b.Min}
}

// Plus is the Minkowski sum: the area that the other box covers while its origin is anywhere in this box.
func (b Box) Plus(other Box) Box { return Box{b.Min.Add(other.Min), b.Max.Add(other.Max)} }

// Grown is the box made larger by a margin on every side.
func (b Box) Grown(margin Num) Box { return b.Plus(Box{Vec{-margin, -margin}, Vec{margin, margin}}) }

// Touches says whether two boxes overlap or share an edge.
func (b Box) Touches(other Box) bool {
	return b.Min.X <= other.Max.X && other.Min.X <= b.Max.X && b.Min.Y <= other.Max.Y && other.Min.Y <= b.Max.Y
}

// Spanning is the box with two points at opposite corners.
func Spanning(a, b Vec) Box {
	return Box{Vec{min(a.X, b.X), min(a.Y, b.Y)}, Vec{max(a.X, b.X), max(a.Y, b.Y)}}
}
