package lightmap

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"tilewright/physics/fixed"
	"tilewright/world/stage"
)

// rgb is an amount of light, from 0 at the ambient light to 1 at full brightness.
type rgb struct{ r, g, b float32 }

// lamp is one light, converted to the texels of the light map.
type lamp struct {
	// texels is the box that the light reaches.
	texels image.Rectangle
	// center and shadowOrigin are measured from the center of the box's first texel, with y down.
	center, shadowOrigin mgl32.Vec2
	radius               float32
	// stretch converts a distance down the screen to a distance along the ground.
	stretch float32
	color   rgb
	// beam says that the light shines only around direction. sin and cos are of half the beam's width.
	beam      bool
	direction mgl32.Vec2
	sin, cos  float32

	// origin is shadowOrigin in world coordinates, which the edges are in too.
	origin  fixed.Vec
	edges   []stage.ShadowEdge
	shadows shadows
	// inverses has, for each column, one over its horizontal distance from shadowOrigin.
	inverses []float32
}

// setUp fills in a lamp from a light source, and reports whether any of its light is in view.
func (m *Map) setUp(lamp *lamp, source stage.LightSource) bool {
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
		const parts = 256 // Multiples of 1/256 are exact in a float32, so the result does not depend on where the view clips the light.
		return mgl32.Vec2{float32(math.Round(p.X()*parts)/parts - float64(lamp.texels.Min.X)), float32(math.Round(p.Y()*parts)/parts - float64(lamp.texels.Min.Y))}
	}
	lamp.center, lamp.radius, lamp.stretch = inBox(center), float32(radius), float32(1/m.slant)
	lamp.color = rgb{strength * float32(l.Color.R) / 255, strength * float32(l.Color.G) / 255, strength * float32(l.Color.B) / 255}
	lamp.beam = l.Cone < 360*fixed.One
	if lamp.beam {
		const degree = math.Pi / 180
		sin, cos := math.Sincos(l.Direction.Float() * degree)
		lamp.direction = mgl32.Vec2{float32(cos), float32(sin / m.slant)}.Normalize()
		half := l.Cone.Float() * degree / 2
		lamp.sin, lamp.cos = float32(math.Sin(half)), float32(math.Cos(half))
	}
	const smallestShadow = 2 // A light with a radius of fewer texels casts no shadows.
	lamp.edges = lamp.edges[:0]
	if radius >= smallestShadow {
		lamp.origin, lamp.edges = source.ShadowEdges(lamp.edges)
		lamp.shadowOrigin = inBox(m.texelAt(lamp.origin))
	}
	return true
}

// castShadows casts the shadow of each of the lamp's edges. scale is the number of texels in the smallest step of a
// fixed.Num.
func (l *lamp) castShadows(scale float32) {
	if len(l.edges) == 0 {
		return
	}
	l.shadows.reset(l.radius)
	onGround := func(p fixed.Vec) (x, y float32) {
		return float32(p.X-l.origin.X) * scale, float32(p.Y-l.origin.Y) * scale * l.stretch
	}
	for _, edge := range l.edges {
		ax, ay := onGround(edge.From)
		bx, by := onGround(edge.To)
		if length(ax+bx, ay+by)-length(ax-bx, ay-by) < 2*l.radius { // The edge may come within the radius.
			l.shadows.cast(ax, ay, bx, by, float32(edge.Depth)*scale)
		}
	}
	l.shadows.finish()
	l.inverses = l.inverses[:0]
	for x := range l.texels.Dx() {
		l.inverses = append(l.inverses, inverse(float32(x)-l.shadowOrigin[0]))
	}
}

// inverse returns 1/n, or 0 if n is nearly 0, which gives the right slope at the shadow origin itself.
func inverse(n float32) float32 {
	if n*n < 1e-12 {
		return 0
	}
	return 1 / n
}

// inBeam returns how far a point, measured from the center, is in the beam: from 0 outside to 1 inside. The edge
// softens with distance.
func (l *lamp) inBeam(x, y float32) float32 {
	ahead, aside := x*l.direction[0]+y*l.direction[1], x*l.direction[1]-y*l.direction[0]
	inside := ahead*l.sin - max(aside, -aside)*l.cos
	return min(max(.5+inside/(1.5+.3*l.sin*length(x, y)), 0), 1)
}

// addToRow adds the lamp's light to row y of the map. brightness is scratch memory as long as the row.
func (l *lamp) addToRow(row []rgb, y int, brightness []float32) {
	down := float32(y - l.texels.Min.Y)
	up := (l.center[1] - down) * l.stretch
	halfChordSquared := l.radius*l.radius - up*up
	if halfChordSquared <= 0 {
		return
	}
	half, perArea := float32(math.Sqrt(float64(halfChordSquared))), 1/(l.radius*l.radius)
	first, end := max(int(l.center[0]-half+1), 0), min(int(l.center[0]+half+1), l.texels.Dx())
	if first >= end {
		return
	}
	row, brightness = row[l.texels.Min.X:][first:end], brightness[:end-first]
	left := float32(first) - l.center[0]
	for i, right := 0, left; i < len(brightness); i, right = i+1, right+1 {
		falloff := (halfChordSquared - right*right) * perArea
		brightness[i] = falloff * falloff
	}
	for i := 0; l.beam && i < len(brightness); i++ {
		brightness[i] *= l.inBeam(left+float32(i), up)
	}
	if len(l.edges) > 0 {
		l.shadows.darken(brightness, l.inverses[first:], float32(first)-l.shadowOrigin[0], (l.shadowOrigin[1]-down)*l.stretch)
	}
	color := l.color
	for i, falloff := range brightness[:len(row)] {
		sum := &row[i]
		sum.r, sum.g, sum.b = sum.r+falloff*color.r, sum.g+falloff*color.g, sum.b+falloff*color.b
	}
}
