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
	// sectors answer for most texels, which are nowhere near a shadow's edge.
	sectors [4][sectorCount]sector
}

const sectorCount = 32

// sector is some neighbouring rays. They, and those of the sectors on each side, are all in full
// light up to one depth and dark past another.
type sector struct{ lit, dark float32 }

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
	count := min(int(4*radius)/sectorCount*sectorCount+sectorCount, mostRays)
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
		if (a.x > 0 || b.x > 0) && (a.y < widest*a.x || b.y < widest*b.x) && (a.y > -widest*a.x || b.y > -widest*b.x) {
			first, last := s.rayAfter(a, -1, len(fan)), s.rayAfter(b, 1, len(fan))
			step := (a.x - b.x) / turn / s.perSlope
			near := (b.y-a.y)/turn + step*(float32(first)+.5-widest*s.perSlope)
			for i, rays := 0, fan[first:max(first, last)]; i < len(rays); i++ {
				if r, near := &rays[i], near+step*float32(i); facing && near > r.enters {
					r.enters, r.dims = near, dims
				} else if !facing && near > r.leaves {
					r.leaves = near
				}
			}
		}
		a, b = point{a.y, -a.x}, point{b.y, -b.x}
	}
}

// finish fills in the sectors, once every side is cast.
func (s *shadows) finish() {
	for i, fan := range s.fans {
		var enters, ends [sectorCount + 2]float32
		ends[0], ends[sectorCount+1] = math.MaxFloat32, math.MaxFloat32
		for n, each := 0, len(fan)/sectorCount; n < sectorCount; n++ {
			first, last := float32(0), float32(math.MaxFloat32)
			for _, r := range fan[n*each:][:each] {
				first, last = greater(first, r.enters), lesser(last, greater(lesser(r.leaves, r.enters), r.enters*r.dims/(r.dims+1)))
			}
			enters[n+1], ends[n+1] = first, last
		}
		for n := range sectorCount {
			s.sectors[i][n] = sector{1 / greater(enters[n], greater(enters[n+1], enters[n+2])), 1 / lesser(ends[n], lesser(ends[n+1], ends[n+2]))}
		}
	}
}

// greater and lesser are max and min for numbers from 0 up, whose bits sort as they do. That is several times quicker.
func greater(a, b float32) float32 {
	return math.Float32frombits(uint32(max(int32(math.Float32bits(a)), int32(math.Float32bits(b)))))
}

func lesser(a, b float32) float32 {
	return math.Float32frombits(min(math.Float32bits(a), math.Float32bits(b)))
}

// rayAfter is the first ray whose slope is at least a point's. One behind the eye is off an end of the fan.
func (s *shadows) rayAfter(p point, end float32, count int) int {
	slope := end * widest
	if p.x > 0 {
		if slope = p.y / p.x; slope*slope > widest*widest {
			slope = float32(math.Copysign(widest, float64(slope)))
		}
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

// locate gives a point's fan, and its depth and slope there. The inverses are one over x and y.
func locate(p, inverse point) (fan int, depth, slope float32) {
	if fan, depth, slope = 0, p.x, p.y*inverse.x; p.y*p.y > p.x*p.x {
		fan, depth, slope = 1, p.y, -p.x*inverse.y
	}
	if depth < 0 {
		return fan + 2, -depth, slope
	}
	return fan, depth, slope
}

func (s *shadows) sectorAt(fan int, slope float32) sector {
	return s.sectors[fan&3][int((slope+widest)*(sectorCount/(2*widest)))&(sectorCount-1)]
}

// seen is how much of the texel round a point the light reaches.
func (s *shadows) seen(fan []ray, depth, slope float32) float32 {
	const softness, most = .75, widest - 1.01
	middle, spread := (slope+widest)*s.perSlope, lesser(softness/depth, most)*s.perSlope
	left, right := fan[int(middle-spread)].passes(depth), fan[int(middle+spread)].passes(depth)
	if (left-right)*(left-right) < .1 {
		return (left + right) / 2
	}
	return (left + right + fan[int(middle-spread/3)].passes(depth) + fan[int(middle+spread/3)].passes(depth)) / 4
}
