package lightmap

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"tilewright/physics/fixed"
	"tilewright/world/stage"
)

// glow is red, green and blue, from 0 at the ambient light to 1 at full brightness.
type glow struct{ r, g, b float32 }

// lamp is a light in the map's texels.
type lamp struct {
	// texels is the box that it reaches.
	texels image.Rectangle
	// middle and eye are from the middle of the box's first texel, with y down.
	middle, eye mgl32.Vec2
	radius      float32
	// stretch turns texels down the screen into texels along the ground.
	stretch float32
	color   glow
	// A beam points one way, and has the sine and cosine of half its angle.
	beam     bool
	way      mgl32.Vec2
	sin, cos float32

	// origin is the eye in the world, where the sides are.
	origin  fixed.Vec
	sides   []stage.ShadowEdge
	shadows shadows
	// inverses holds one over each column's distance from the eye.
	inverses []float32
}

// place sets a lamp up for a light, and says whether any of it is in the map.
func (m *Map) place(lamp *lamp, source stage.LightSource) bool {
	l := source.Emission()
	center := m.texelAt(l.Position)
	x, y := center.Elem()
	radius, strength := l.Radius.Float()*m.scale, float32(l.Strength)*float32(l.Color.A)/255
	within := func(at float64, size int) int { return int(min(max(math.Ceil(at), 0), float64(size))) }
	size := m.picture.Size
	lamp.texels = image.Rect(within(x-radius, size.X), within(y-radius*m.slant, size.Y), within(x+radius, size.X), within(y+radius*m.slant, size.Y))
	if lamp.texels.Empty() || strength == 0 {
		return false
	}
	inBox := func(p mgl64.Vec2) mgl32.Vec2 {
		const parts = 256 // Exact in a float32, so that where the view cuts a light off changes nothing.
		return mgl32.Vec2{float32(math.Round(p.X()*parts)/parts - float64(lamp.texels.Min.X)), float32(math.Round(p.Y()*parts)/parts - float64(lamp.texels.Min.Y))}
	}
	lamp.middle, lamp.radius, lamp.stretch = inBox(center), float32(radius), float32(1/m.slant)
	lamp.color = glow{strength * float32(l.Color.R) / 255, strength * float32(l.Color.G) / 255, strength * float32(l.Color.B) / 255}
	lamp.beam = l.Cone < 360*fixed.One
	if lamp.beam {
		const degree = math.Pi / 180
		sin, cos := math.Sincos(l.Direction.Float() * degree)
		lamp.way = mgl32.Vec2{float32(cos), float32(sin / m.slant)}.Normalize()
		half := l.Cone.Float() * degree / 2
		lamp.sin, lamp.cos = float32(math.Sin(half)), float32(math.Cos(half))
	}
	const smallestShadow = 2 // texels
	lamp.sides = lamp.sides[:0]
	if radius >= smallestShadow {
		lamp.origin, lamp.sides = source.ShadowEdges(lamp.sides)
		lamp.eye = inBox(m.texelAt(lamp.origin))
	}
	return true
}

// shade casts the lamp's sides, at so many texels to the least step of a fixed.Num.
func (l *lamp) shade(scale float32) {
	if len(l.sides) == 0 {
		return
	}
	l.shadows.reset(l.radius)
	onGround := func(p fixed.Vec) (x, y float32) {
		return float32(p.X-l.origin.X) * scale, float32(p.Y-l.origin.Y) * scale * l.stretch
	}
	for _, side := range l.sides {
		ax, ay := onGround(side.From)
		bx, by := onGround(side.To)
		if length(ax+bx, ay+by)-length(ax-bx, ay-by) < 2*l.radius { // The edge may come within the radius.
			l.shadows.cast(ax, ay, bx, by, float32(side.Depth)*scale)
		}
	}
	l.shadows.finish()
	l.inverses = l.inverses[:0]
	for x := range l.texels.Dx() {
		l.inverses = append(l.inverses, inverse(float32(x)-l.eye[0]))
	}
}

// inverse is 0 for 0, which is right for the slope at the eye itself.
func inverse(n float32) float32 {
	if n*n < 1e-12 {
		return 0
	}
	return 1 / n
}

// inBeam goes from 0 to 1 across the beam's edge, which softens with distance.
func (l *lamp) inBeam(x, y float32) float32 {
	ahead, aside := x*l.way[0]+y*l.way[1], x*l.way[1]-y*l.way[0]
	inside := ahead*l.sin - max(aside, -aside)*l.cos
	return min(max(.5+inside/(1.5+.3*l.sin*length(x, y)), 0), 1)
}

// shine adds the lamp's light to one of the map's rows that it reaches. Shares is spare memory as long as the row.
func (l *lamp) shine(row []glow, y int, shares []float32) {
	down := float32(y - l.texels.Min.Y)
	up := (l.middle[1] - down) * l.stretch
	rest := l.radius*l.radius - up*up
	if rest <= 0 {
		return
	}
	half, perArea := float32(math.Sqrt(float64(rest))), 1/(l.radius*l.radius)
	first, end := max(int(l.middle[0]-half+1), 0), min(int(l.middle[0]+half+1), l.texels.Dx())
	if first >= end {
		return
	}
	row, shares = row[l.texels.Min.X:][first:end], shares[:end-first]
	left := float32(first) - l.middle[0]
	for i, right := 0, left; i < len(shares); i, right = i+1, right+1 {
		share := (rest - right*right) * perArea
		shares[i] = share * share
	}
	for i := 0; l.beam && i < len(shares); i++ {
		shares[i] *= l.inBeam(left+float32(i), up)
	}
	if len(l.sides) > 0 {
		l.shadows.dim(shares, l.inverses[first:], float32(first)-l.eye[0], (l.eye[1]-down)*l.stretch)
	}
	color := l.color
	for i, share := range shares[:len(row)] {
		g := &row[i]
		g.r, g.g, g.b = g.r+share*color.r, g.g+share*color.g, g.b+share*color.b
	}
}
