package lightmap

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// shadows is the shadow map of one light: for each ray from the light, where that ray meets a wall.
//
// Points are in texels from the shadow origin, along the ground, with y up. The rays are in four fans, which point
// right, up, left and down. Within a fan, a point's depth is its distance along the fan's direction, and its slope
// picks the ray, so no trigonometry is needed.
type shadows struct {
	fans [4][]ray
	// raysPerSlope is how many rays lie between straight ahead and a slope of 1.
	raysPerSlope float32
	// allRays is the memory that the fans are slices of.
	allRays []ray
	// ramps has an entry for each of allRays, in a form that is quick to look up.
	ramps []ramp
	// perDepth converts a depth to the units of a ramp.
	perDepth float32
}

// ray records the nearest wall along one direction.
type ray struct {
	// enters and leaves are one over the depths at which the ray first goes into a wall and first comes out of one, or
	// 0 if it never does.
	enters, leaves float32
	// fadeRate is how fast the light fades inside the wall.
	fadeRate float32
}

// ramp is the brightness along a ray. It is full until a little way into the wall, and then falls by steep for each
// unit of depth, reaching zero at the depth dark.
type ramp struct{ dark, steep int32 }

// full is full brightness in a ramp.
const full = 1 << 20

func (r ramp) at(depth int) int { return min(max((int(r.dark)-depth)*int(r.steep), 0), full) }

// maxSlope is the slope of a fan's outermost ray. It is above 1 so that fans overlap, and blurring a shadow's edge
// never needs rays from two fans.
const maxSlope = 1.25

// reset clears the rays, and chooses their number to suit a light's radius in texels.
func (s *shadows) reset(radius float32) {
	const mostRays = 1024
	count := min(max(int(4*radius), 32), mostRays)
	s.allRays = slices.Grow(s.allRays[:0], 4*count)[:4*count]
	clear(s.allRays)
	s.raysPerSlope, s.perDepth = float32(count)/(2*maxSlope), 4096/radius
	for i := range s.fans {
		s.fans[i] = s.allRays[i*count:][:count]
	}
}

// cast records an edge from a to b, which has its wall on the left. depth is how far into the wall light stays visible.
func (s *shadows) cast(ax, ay, bx, by, depth float32) {
	cross := ax*by - ay*bx
	if cross == 0 {
		return
	}
	facing := cross < 0
	if facing {
		ax, ay, bx, by, cross = bx, by, ax, ay, -cross
	}
	// Fading by the perpendicular distance into the wall lights it evenly along its length. Some of the distance
	// along the ray is mixed in, or each corner would leave a streak.
	fadeRate := (.7*cross/length(bx-ax, by-ay) + .15*length(ax+bx, ay+by)) / depth
	for _, fan := range s.fans {
		// Within a fan, x is the depth, and the edge runs from a lower slope to a higher.
		if (ax > 0 || bx > 0) && (ay < maxSlope*ax || by < maxSlope*bx) && (ay > -maxSlope*ax || by > -maxSlope*bx) {
			first, last := s.rayAfter(ax, ay, -1, len(fan)), s.rayAfter(bx, by, 1, len(fan))
			step := (ax - bx) / cross / s.raysPerSlope
			near := (by-ay)/cross + step*(float32(first)+.5-maxSlope*s.raysPerSlope)
			for i, rays := 0, fan[first:max(first, last)]; i < len(rays); i++ {
				if r, near := &rays[i], near+step*float32(i); facing && near > r.enters {
					r.enters, r.fadeRate = near, fadeRate
				} else if !facing && near > r.leaves {
					r.leaves = near
				}
			}
		}
		ax, ay, bx, by = ay, -ax, by, -bx // Turn the edge a quarter, for the next fan.
	}
}

// finish makes the ramps from the rays, once every edge has been cast.
func (s *shadows) finish() {
	const never, steepest = 1 << 24, 9 * full / 5
	s.ramps = slices.Grow(s.ramps[:0], len(s.allRays))[:len(s.allRays)]
	for i, r := range s.allRays {
		if r.enters*never <= 2*s.perDepth {
			s.ramps[i] = ramp{never, 1}
			continue
		}
		lit, ends := s.perDepth/r.enters, r.enters*r.fadeRate/(r.fadeRate+1)
		if r.leaves > ends && r.leaves < 1.01*r.enters { // A ray that leaves well before it enters began inside a wall.
			ends = r.leaves
		}
		if ends*never < s.perDepth {
			ends = s.perDepth / never
		}
		dark := int32(s.perDepth / ends)
		s.ramps[i] = ramp{dark, max(steepest/max(dark-int32(lit), 1), 1)}
	}
}

// rayAfter returns the index of the first ray whose slope is at least a point's. A point behind the origin counts as
// past the end of the fan that the sign of end gives.
func (s *shadows) rayAfter(x, y, end float32, count int) int {
	slope := end * maxSlope
	if x > 0 {
		slope = mgl32.Clamp(y/x, -maxSlope, maxSlope)
	}
	return min(int((slope+maxSlope)*s.raysPerSlope+.5), count)
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

// darken multiplies the brightness of a row of texels by the share of the light that reaches each. The row starts at
// (x, y), and inverses has one over each texel's x. Three rays are averaged to soften the edge. They are looked up
// without branches, which the processor would often mispredict.
func (s *shadows) darken(brightness, inverses []float32, x, y float32) {
	const softness, most = .6, maxSlope - 1.1
	count, raysPerSlope, perDepth, ramps := len(s.fans[0]), s.raysPerSlope, s.perDepth, s.ramps
	overY, inverses := inverse(y), inverses[:len(brightness)]
	for i := range brightness {
		first, depth, slope, blur := 0, x, y*inverses[i], inverses[i]
		if y*y > x*x {
			first, depth, slope, blur = count, y, -x*overY, overY
		}
		if depth < 0 {
			first, depth, blur = first+2*count, -depth, -blur
		}
		blur *= softness
		if blur > most {
			blur = most
		}
		middle, spread, at := first+int((slope+maxSlope)*raysPerSlope), int(blur*raysPerSlope+.5), int(depth*perDepth)
		brightness[i] *= float32(ramps[middle-spread].at(at)+ramps[middle].at(at)+ramps[middle+spread].at(at)) * (1. / 3 / full)
		x++
	}
}
