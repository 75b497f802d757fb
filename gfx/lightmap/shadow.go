package lightmap

import (
	"math"
	"slices"
)

// point is in texels from a light's eye, on the ground, with y up.
type point struct{ x, y float32 }

// shadows holds what the rays from one light meet. The rays are in four fans: right, up, left and
// down. In each, a point is some depth ahead and its slope picks the ray, which takes no trigonometry.
type shadows struct {
	fans [4][]ray
	// perSlope is how many rays lie between straight ahead and a slope of 1.
	perSlope float32
	memory   []ray
}

// ray holds one over the depths at which it first goes into a wall and first comes out, or 0.
type ray struct {
	enters, leaves float32
	// dims is how fast light fades inside the wall.
	dims float32
}

// widest is the slope of a fan's last ray. Fans overlap, so that softening an edge needs only one.
const widest = 1.25

func (s *shadows) reset(radius float32) {
	const mostRays = 1024
	count := min(max(int(6*radius), 16), mostRays)
	s.memory = slices.Grow(s.memory[:0], 4*count)[:4*count]
	clear(s.memory)
	s.perSlope = float32(count) / (2 * widest)
	for i := range s.fans {
		s.fans[i] = s.memory[i*count:][:count]
	}
}

// cast adds a side that has its wall on the left.
func (s *shadows) cast(a, b point, thick float32) {
	turn := a.x*b.y - a.y*b.x
	if turn == 0 {
		return
	}
	facing := turn < 0
	if facing {
		a, b, turn = b, a, -turn
	}
	along := point{b.x - a.x, b.y - a.y}
	// Going by the distance straight in lights a wall evenly along its length. Some of the distance
	// along the ray is mixed in, or each corner would leave a streak.
	dims := (.7*turn/length(along) + .15*length(point{a.x + b.x, a.y + b.y})) / thick
	for _, fan := range s.fans {
		// Here x is depth, and the side runs from a lower slope to a higher.
		if first, last := s.rayAfter(a, -1, len(fan)), s.rayAfter(b, 1, len(fan)); a.x > 0 || b.x > 0 {
			step := (a.x - b.x) / turn / s.perSlope
			near := (b.y-a.y)/turn + step*(float32(first)+.5-widest*s.perSlope)
			for i := first; i < last; i, near = i+1, near+step {
				if r := &fan[i]; !facing {
					r.leaves = max(r.leaves, near)
				} else if near > r.enters {
					r.enters, r.dims = near, dims
				}
			}
		}
		a, b = point{a.y, -a.x}, point{b.y, -b.x}
	}
}

// rayAfter is the first ray whose slope is at least a point's. One behind the eye is off an end of the fan.
func (s *shadows) rayAfter(p point, end float32, count int) int {
	slope := end * widest
	if p.x > 0 {
		slope = min(max(p.y/p.x, -widest), widest)
	}
	return min(int((slope+widest)*s.perSlope+.5), count)
}

func length(p point) float32 { return float32(math.Sqrt(float64(p.x*p.x + p.y*p.y))) }

// passes is how much light is left at a depth: all up to the wall, less and less inside it, none behind.
func (r *ray) passes(depth float32) float32 {
	into := depth*r.enters - 1
	if into <= 0 {
		return 1
	}
	if into *= r.dims; into >= 1 || depth*r.leaves > 1 {
		return 0
	}
	return 1 - into*into
}

// seen is how much of the texel round a point the light reaches. The inverses are one over x and y.
func (s *shadows) seen(p, inverse point) float32 {
	fan, depth, slope, narrow := s.fans[0], p.x, p.y*inverse.x, inverse.x
	if p.y*p.y > p.x*p.x {
		fan, depth, slope, narrow = s.fans[1], p.y, -p.x*inverse.y, inverse.y
		if depth < 0 {
			fan, depth, narrow = s.fans[3], -depth, -narrow
		}
	} else if depth < 0 {
		fan, depth, narrow = s.fans[2], -depth, -narrow
	}
	const softness, most = .75, widest - 1.01
	middle, spread := (slope+widest)*s.perSlope, softness*narrow
	if spread > most {
		spread = most
	}
	spread *= s.perSlope
	left, right := fan[int(middle-spread)].passes(depth), fan[int(middle+spread)].passes(depth)
	if left == right {
		return left
	}
	return (left + right + fan[int(middle-spread/3)].passes(depth) + fan[int(middle+spread/3)].passes(depth)) / 4
}
