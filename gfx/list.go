// Package gfx describes a frame as an ordered list of textured quads. The same list feeds
// the GL back end, the CPU back end and the Profiler.
package gfx

import (
	"image"

	"tilewright/world/art"
	"tilewright/world/art/blend"
	"tilewright/world/field"
)

// Texture is a picture that a Device holds. Its address is its identity.
type Texture struct {
	Name string
	Size image.Point
	// Pages is true of a texture that holds large pieces of maps or of light, and false of one that holds small pictures.
	Pages bool
	// Dedicated is true of one that holds a picture too large to share.
	Dedicated bool
}

// Location is a place in a texture.
type Location struct {
	Texture *Texture
	At      image.Point
}

// Store holds textures. One comes into being with its first upload.
type Store interface {
	// Upload copies a picture into a texture. The store does not keep the picture.
	Upload(to Location, from *art.Picture)
	Free(*Texture)
}

// Quad is a box of whole screen pixels, and the part of a texture that is stretched over it.
type Quad struct {
	X0, Y0, X1, Y1 int32
	// U0 to V1 are in texels. A flipped picture has them the other way round.
	U0, V0, U1, V1 float32
	Tint           art.Pixel
}

// Box is the pixels that it covers.
func (q Quad) Box() image.Rectangle { return image.Rect(int(q.X0), int(q.Y0), int(q.X1), int(q.Y1)) }

// Batch is quads that one draw call can draw.
type Batch struct {
	Texture *Texture
	// Smooth blends neighbouring texels, for pictures shown smaller than they are.
	Smooth bool
	// Multiply tints what is already drawn by the texture, which must be opaque, in place of covering it.
	Multiply bool
	// Blend is how each quad combines with all that is drawn before it.
	Blend        blend.Mode
	First, Count int
	// From and To name the first and last things drawn.
	From, To string
}

// List is a frame, back to front.
type List struct {
	Size       image.Point
	Background art.Pixel
	Quads      []Quad
	Batches    []Batch
	// Blend is the mode of the quads that are added next.
	Blend blend.Mode
}

// Reset empties the list and keeps its memory.
func (l *List) Reset(size image.Point, background art.Pixel) {
	*l = List{size, background, l.Quads[:0], l.Batches[:0], blend.Normal}
}

// Add appends a quad, to the last batch if it can.
func (l *List) Add(texture *Texture, smooth bool, name string, quad Quad) {
	l.add(texture, smooth, false, name, quad)
}

// AddFullFrame appends a quad that covers the frame with a texture of the frame's size.
func (l *List) AddFullFrame(texture *Texture) {
	l.Add(texture, false, "", Quad{X1: int32(l.Size.X), Y1: int32(l.Size.Y), U1: float32(l.Size.X), V1: float32(l.Size.Y), Tint: art.Premultiply(field.White)})
}

// Multiply appends a smoothed quad that tints all before it.
func (l *List) Multiply(texture *Texture, name string, quad Quad) {
	l.add(texture, true, true, name, quad)
}

// AddBatch appends the quads of another list's batch.
func (l *List) AddBatch(from *List, b Batch) {
	l.Blend = b.Blend
	for _, quad := range from.QuadsOf(b) {
		l.add(b.Texture, b.Smooth, b.Multiply, b.From, quad)
	}
	l.Blend = blend.Normal
}

func (l *List) add(texture *Texture, smooth, multiply bool, name string, quad Quad) {
	l.Quads = append(l.Quads, quad)
	if n := len(l.Batches); n > 0 {
		last := &l.Batches[n-1]
		if last.Texture == texture && last.Smooth == smooth && last.Multiply == multiply && last.Blend == l.Blend {
			last.Count++
			last.To = name
			return
		}
	}
	l.Batches = append(l.Batches, Batch{texture, smooth, multiply, l.Blend, len(l.Quads) - 1, 1, name, name})
}

// QuadsOf gives a batch's quads.
func (l *List) QuadsOf(b Batch) []Quad { return l.Quads[b.First : b.First+b.Count] }

// Highlight leaves the frame as it stood after one batch, with all before that darkened.
func (l *List) Highlight(lit int) {
	for i, batch := range l.Batches {
		for q, quads := 0, l.QuadsOf(batch); q < len(quads) && i != lit; q++ {
			if batch.Multiply || i > lit {
				quads[q] = Quad{}
			} else {
				quads[q].Tint = quads[q].Tint&0xFF000000 | quads[q].Tint>>2&0x3F3F3F
			}
		}
	}
}
