// Package gfx describes a frame as a List: textured quads in drawing order, grouped into batches. Package render builds
// the list from a scene, packages opengl and cpu draw it, and package profile examines it. A Store holds the textures.
package gfx

import (
	"image"

	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/field"
)

// Texture names a picture that a Store holds. Textures are told apart by their addresses.
type Texture struct {
	Name string
	Size image.Point
	// Pages says that the texture holds large pieces of maps or of the light map, and not small pictures such as
	// sprites.
	Pages bool
	// Dedicated says that the texture holds one picture that is too large for an atlas.
	Dedicated bool
}

// Location is a position in a texture.
type Location struct {
	Texture *Texture
	At      image.Point
}

// Store holds textures. It creates each texture on the first upload to it.
type Store interface {
	// Upload copies a picture into a texture. The store does not keep the picture.
	Upload(to Location, from *art.Picture)
	Free(*Texture)
}

// TileLookupStore is a Store whose batches may have a TileLookup.
type TileLookupStore interface {
	Store
	// IsHardware reports whether a GPU draws. A software driver is quicker with pages.
	IsHardware() bool
}

// The most that a TileLookup can have.
const (
	MaxLookupLayers  = 8
	MaxLookupTimings = 64
)

// TileLookup has a shader find each pixel's tiles, on layers of square cells. Its batch's texture holds the tiles' pictures
// in rows, and the U and V of its quad count those pictures' texels across the map, from the top left of the cell Origin.
type TileLookup struct {
	// Cells has a texel for each cell: the number of its first picture in the low 24 bits, and above those 1 more than the
	// index of its timing, or 0. The layers lie one under another, the lowest first, and each wraps round at its edges.
	Cells  *Texture
	Layers int
	Origin image.Point
	// CellSize is a cell's size in texels.
	CellSize image.Point
	// Frames has, for each timing, what is added to the numbers of its cells' pictures.
	Frames []int
}

// Quad is a box of whole screen pixels, and the part of a texture that is stretched over it.
type Quad struct {
	X0, Y0, X1, Y1 int32
	// U0, V0, U1 and V1 are the box in the texture, in texels. For a flipped picture, the two ends are swapped.
	U0, V0, U1, V1 float32
	Tint           art.Pixel
	// mapping is 1 more than the index of the quad's Mapping in its list, or 0 for an upright picture.
	mapping int32
}

// Mapping says which texel each point of the screen shows, for a quad whose picture is rotated. Such a quad draws only
// the pixels whose centers map into its box in the texture, and that box's ends are never swapped.
type Mapping struct {
	// U and V are the texel at the screen's top left. The rest are how it changes for each pixel right and down.
	U, V, RightU, RightV, DownU, DownV float64
}

// At returns the texel at a point of the screen.
func (m *Mapping) At(x, y float64) (u, v float64) {
	return m.U + x*m.RightU + y*m.DownU, m.V + x*m.RightV + y*m.DownV
}

// Rotated reports whether the quad has a Mapping.
func (q Quad) Rotated() bool { return q.mapping != 0 }

// Box returns the pixels that the quad covers.
func (q Quad) Box() image.Rectangle { return image.Rect(int(q.X0), int(q.Y0), int(q.X1), int(q.Y1)) }

// Batch is a run of quads that can be drawn with one draw call.
type Batch struct {
	Texture *Texture
	// Smooth blends neighboring texels, for pictures that are shown smaller than they are.
	Smooth bool
	// Multiply multiplies what is already drawn by the texture, which must be opaque, instead of covering it.
	Multiply bool
	// Blend is how each quad combines with all that is drawn before it.
	Blend blend.Mode
	// Lookup is nil for a batch of plain pictures.
	Lookup *TileLookup
	// First and Count give the batch's range in the list's Quads.
	First, Count int
	// From and To name the first and last things that the batch draws, for the Profiler.
	From, To string
}

// List is a frame, from back to front.
type List struct {
	Size       image.Point
	Background art.Pixel
	Quads      []Quad
	Batches    []Batch
	// Mappings are those of the rotated quads.
	Mappings []Mapping
	// Blend is the mode of the quads that are added next.
	Blend blend.Mode
	// Lookup is that of the quads that are added next, or nil.
	Lookup *TileLookup
}

// Reset empties the list and keeps its memory.
func (l *List) Reset(size image.Point, background art.Pixel) {
	*l = List{size, background, l.Quads[:0], l.Batches[:0], l.Mappings[:0], blend.Normal, nil}
}

// Add appends a quad. It joins the last batch if that has the same texture and settings.
func (l *List) Add(texture *Texture, smooth bool, name string, quad Quad) {
	l.add(texture, smooth, false, name, quad)
}

// AddRotated is Add for a picture that is not upright.
func (l *List) AddRotated(texture *Texture, smooth bool, name string, mapping Mapping, quad Quad) {
	l.Add(texture, smooth, name, l.withMapping(quad, mapping))
}

func (l *List) withMapping(quad Quad, mapping Mapping) Quad {
	l.Mappings = append(l.Mappings, mapping)
	quad.mapping = int32(len(l.Mappings))
	return quad
}

// MappingOf returns the mapping of a rotated quad.
func (l *List) MappingOf(q *Quad) *Mapping { return &l.Mappings[q.mapping-1] }

// AddFullFrame appends a quad that covers the frame with a texture of the frame's size.
func (l *List) AddFullFrame(texture *Texture) {
	l.Add(texture, false, "", Quad{X1: int32(l.Size.X), Y1: int32(l.Size.Y), U1: float32(l.Size.X), V1: float32(l.Size.Y), Tint: art.Premultiply(field.White)})
}

// Multiply appends a smoothed quad that multiplies everything drawn before it.
func (l *List) Multiply(texture *Texture, name string, quad Quad) {
	l.add(texture, true, true, name, quad)
}

// AddBatch appends the quads of a batch from another list.
func (l *List) AddBatch(from *List, b Batch) {
	l.Blend, l.Lookup = b.Blend, b.Lookup
	for _, quad := range from.QuadsOf(b) {
		if quad.Rotated() {
			quad = l.withMapping(quad, *from.MappingOf(&quad))
		}
		l.add(b.Texture, b.Smooth, b.Multiply, b.From, quad)
	}
	l.Blend, l.Lookup = blend.Normal, nil
}

func (l *List) add(texture *Texture, smooth, multiply bool, name string, quad Quad) {
	l.Quads = append(l.Quads, quad)
	if n := len(l.Batches); n > 0 {
		last := &l.Batches[n-1]
		if last.Texture == texture && last.Smooth == smooth && last.Multiply == multiply && last.Blend == l.Blend && last.Lookup == l.Lookup {
			last.Count++
			last.To = name
			return
		}
	}
	l.Batches = append(l.Batches, Batch{texture, smooth, multiply, l.Blend, l.Lookup, len(l.Quads) - 1, 1, name, name})
}

// QuadsOf returns a batch's quads.
func (l *List) QuadsOf(b Batch) []Quad { return l.Quads[b.First : b.First+b.Count] }

// Highlight changes the list to show what one batch draws: earlier batches are darkened, and later ones are hidden.
func (l *List) Highlight(index int) {
	for i, batch := range l.Batches {
		for q, quads := 0, l.QuadsOf(batch); q < len(quads) && i != index; q++ {
			if batch.Multiply || i > index {
				quads[q] = Quad{}
			} else {
				quads[q].Tint = quads[q].Tint&0xFF000000 | quads[q].Tint>>2&0x3F3F3F
			}
		}
	}
}
