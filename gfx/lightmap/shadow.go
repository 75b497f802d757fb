package lightmap

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// shadows holds what the rays from one light meet. The rays are in four fans: right, up, left and
// down. In each, a point is some depth ahead and its slope picks the ray, which takes no trigonometry.
type shadows struct {
	fans [4][]ray
	// perSlope is how many rays lie between straight ahead and a slope of 1.
	perSlope float32
	memory   []ray
	// ramps are the fans' rays, one fan after another, ready to look up.
	ramps []ramp
	// perDepth turns a depth into a ramp's units.
	perDepth float32
}

// ray holds one over the depths at which it first goes into a wall and first comes out, or 0.
type ray struct {
	enters, leaves float32
	// dims is how fast light fades inside the wall.
	dims float32
}

// ramp is the light along a ray: full up to a wall and some way in, then less and less until it is dark.
type ramp struct{ dark, steep int32 }

const full = 1 << 20

func (r ramp) at(depth int) int { return min(max((int(r.dark)-depth)*int(r.steep), 0), full) }

// widest is the slope of a fan's last ray. Fans overlap, so that softening an edge needs only one.
const widest = 1.25

func (s *shadows) reset(radius float32) {
	const mostRays = 1024
	count := min(max(int(4*radius), 32), mostRays)
	s.memory = slices.Grow(s.memory[:0], 4*count)[:4*count]
	clear(s.memory)
	s.perSlope, s.perDepth = float32(count)/(2*widest), 4096/radius
	for i := range s.fans {
		s.fans[i] = s.memory[i*count:][:count]
	}
}

// cast adds a side that has its wall on the left.
func (s *shadows) cast(ax, ay, bx, by, thick float32) {
	turn := ax*by - ay*bx
	if turn == 0 {
		return
	}
	facing := turn < 0
	if facing {
		ax, ay, bx, by, turn = bx, by, ax, ay, -turn
	}
	// Going by the distance straight in lights a wall evenly along its length. Some of the distance
	// along the ray is mixed in, or each corner would leave a streak.
	dims := (.7*turn/length(bx-ax, by-ay) + .15*length(ax+bx, ay+by)) / thick
	for _, fan := range s.fans {
		// Here x is depth, and the side runs from a lower slope to a higher.
		if (ax > 0 || bx > 0) && (ay < widest*ax || by < widest*bx) && (ay > -widest*ax || by > -widest*bx) {
			first, last := s.rayAfter(ax, ay, -1, len(fan)), s.rayAfter(bx, by, 1, len(fan))
			step := (ax - bx) / turn / s.perSlope
			near := (by-ay)/turn + step*(float32(first)+.5-widest*s.perSlope)
			for i, rays := 0, fan[first:max(first, last)]; i < len(rays); i++ {
				if r, near := &rays[i], near+step*float32(i); facing && near > r.enters {
					r.enters, r.dims = near, dims
				} else if !facing && near > r.leaves {
					r.leaves = near
				}
			}
		}
		ax, ay, bx, by = ay, -ax, by, -bx // Turn the edge a quarter, for the next fan.
	}
}

// finish makes the ramps, once every side is cast.
func (s *shadows) finish() {
	const never, steepest = 1 << 24, 9 * full / 5
	s.ramps = slices.Grow(s.ramps[:0], len(s.memory))[:len(s.memory)]
	for i, r := range s.memory {
		if r.enters*never <= 2*s.perDepth {
			s.ramps[i] = ramp{never, 1}
			continue
		}
		lit, ends := s.perDepth/r.enters, r.enters*r.dims/(r.dims+1)
		if r.leaves > ends && r.leaves < 1.01*r.enters { // One that leaves first began inside a wall.
			ends = r.leaves
		}
		if ends*never < s.perDepth {
			ends = s.perDepth / never
		}
		dark := int32(s.perDepth / ends)
		s.ramps[i] = ramp{dark, max(steepest/max(dark-int32(lit), 1), 1)}
	}
}

// rayAfter is the first ray whose slope is at least a point's. One behind the eye is off an end of the fan.
func (s *shadows) rayAfter(x, y, end float32, count int) int {
	slope := end * widest
	if x > 0 {
		slope = mgl32.Clamp(y/x, -widest, widest)
	}
	return min(int((slope+widest)*s.perSlope+.5), count)
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

// dim multiplies a row of texels by how much of each the light reaches. The row starts at a point,
// and inverses holds one over each texel's x. What a ray meets is too hard to foresee, so three are
// looked up with no branch.
func (s *shadows) dim(shares, inverses []float32, x, y float32) {
	const softness, most = .6, widest - 1.1
	count, perSlope, perDepth, ramps := len(s.fans[0]), s.perSlope, s.perDepth, s.ramps
	overY, inverses := inverse(y), inverses[:len(shares)]
	for i := range shares {
		first, depth, slope, narrow := 0, x, y*inverses[i], inverses[i]
		if y*y > x*x {
			first, depth, slope, narrow = count, y, -x*overY, overY
		}
		if depth < 0 {
			first, depth, narrow = first+2*count, -depth, -narrow
		}
		narrow *= softness
		if narrow > most {
			narrow = most
		}
		middle, spread, at := first+int((slope+widest)*perSlope), int(narrow*perSlope+.5), int(depth*perDepth)
		shares[i] *= float32(ramps[middle-spread].at(at)+ramps[middle].at(at)+ramps[middle+spread].at(at)) * (1. / 3 / full)
		x++
	}
}
