// Package opengl has a Device that draws a gfx.List with OpenGL 4.1 or WebGL 2, and a Timer that measures the GPU. Every call
// needs a current OpenGL context.
package opengl

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"unsafe"

	"tilewright/gfx"
	"tilewright/gfx/cpu"
	"tilewright/gfx/opengl/gl"
	"tilewright/gfx/raster"
	"tilewright/shaders"
	"tilewright/world/art"
	"tilewright/world/art/blend"
)

// Device is a gfx.Store that can also draw lists into the window.
type Device struct {
	// Name is the name that the graphics driver reports.
	Name string
	// DrawCalls is the number of draw calls that the last Draw made.
	DrawCalls int

	plain, tinted                          program
	vertexArray, vertexBuffer, indexBuffer uint32
	indexedQuads                           int
	vertices                               []vertex
	textures                               Textures
	// bounds has, for each vertex, the box of texels outside which its quad draws nothing. Only a frame that has rotated
	// quads sends them, in boundsBuffer.
	bounds       []texelBox
	boundsBuffer uint32
	// corner is the bottom left of the area that lists are drawn in, measured from the window's bottom left as OpenGL
	// does.
	corner image.Point
	// fallback is nil unless the driver renders in software.
	fallback                                  *cpuFallback
	blending                                  blending
	sharpLookup, smoothLookup, oneLayerLookup lookupProgram
}

type vertex struct {
	x, y, u, v float32
	tint       art.Pixel
}

// texelBox is the left, top, right and bottom of a box in a texture.
type texelBox [4]float32

var unbounded = texelBox{-1e9, -1e9, 1e9, 1e9}

// boundsAttribute is the location of the bounds in the quad shader.
const boundsAttribute = 3

// New loads OpenGL and builds the programs.
func New() (*Device, error) {
	if err := gl.Init(); err != nil {
		return nil, err
	}
	plain, plainErr := link(shaders.Plain)
	tinted, tintedErr := link(shaders.Tinted)
	blended, blendedErr := newBlending()
	sharp, sharpErr := newLookupProgram(false, "layers")
	smooth, smoothErr := newLookupProgram(true, "layers")
	oneLayer, oneLayerErr := newLookupProgram(false, "1")
	if err := cmp.Or(plainErr, tintedErr, blendedErr, sharpErr, smoothErr, oneLayerErr); err != nil {
		return nil, err
	}
	d := &Device{Name: gl.Renderer(), plain: plain, tinted: tinted, blending: blended, sharpLookup: sharp, smoothLookup: smooth, oneLayerLookup: oneLayer, textures: Textures{}}
	if slices.ContainsFunc(softwareRenderers, func(name string) bool { return strings.Contains(d.Name, name) }) {
		d.fallback = &cpuFallback{device: cpu.New()}
	}
	d.vertexArray, d.vertexBuffer, d.indexBuffer, d.boundsBuffer = gl.CreateVertexArray(), gl.CreateBuffer(), gl.CreateBuffer(), gl.CreateBuffer()
	gl.BindVertexArray(d.vertexArray)
	gl.BindBuffer(gl.ArrayBuffer, d.vertexBuffer)
	gl.BindBuffer(gl.ElementArrayBuffer, d.indexBuffer)
	const stride = unsafe.Sizeof(vertex{})
	gl.FloatAttribute(0, 2, stride, unsafe.Offsetof(vertex{}.x))
	gl.FloatAttribute(1, 2, stride, unsafe.Offsetof(vertex{}.u))
	gl.PixelAttribute(2, stride, unsafe.Offsetof(vertex{}.tint))
	for attribute := range uint32(3) {
		gl.EnableAttribute(attribute)
	}
	gl.BindBuffer(gl.ArrayBuffer, d.boundsBuffer)
	gl.FloatAttribute(boundsAttribute, 4, 0, 0)
	return d, nil
}

// Upload implements gfx.Store.
func (d *Device) Upload(to gfx.Location, from *art.Picture) {
	if d.fallback != nil && !to.Texture.Pages {
		d.fallback.device.Upload(to, from)
	}
	d.textures.Upload(to, from)
}

// Free implements gfx.Store.
func (d *Device) Free(unwanted *gfx.Texture) {
	if d.fallback != nil {
		d.fallback.device.Free(unwanted)
	}
	d.textures.Free(unwanted)
}

// Place sets the area of the window that Draw fills, measured from the window's top left.
func (d *Device) Place(area image.Rectangle, window image.Point) {
	d.corner = image.Pt(area.Min.X, window.Y-area.Max.Y)
}

// Clear fills the whole window.
func Clear(with art.Pixel) {
	gl.Clear(float32(with>>16&255)/255, float32(with>>8&255)/255, float32(with&255)/255, float32(with>>24)/255)
}

// Draw draws a list in the area set by Place.
func (d *Device) Draw(list *gfx.List) {
	gl.Viewport(d.corner, list.Size)
	gl.Enable(gl.ScissorTest)
	Clear(list.Background)
	gl.Disable(gl.ScissorTest)
	if d.fallback != nil {
		list = d.fallback.flatten(list, d)
	}
	d.DrawCalls = 0
	if len(list.Batches) == 0 {
		return
	}
	gl.Enable(gl.Blend)
	d.uploadVertices(list)
	for _, batch := range list.Batches {
		d.textures.bind(batch.Texture, batch.Smooth)
		if batch.Multiply {
			gl.BlendFunc(gl.DstColor, gl.Zero)
		} else {
			gl.BlendFunc(gl.One, gl.OneMinusSrcAlpha)
		}
		if batch.Blend != blend.Normal {
			d.drawBlended(list, batch)
			continue
		}
		if batch.Lookup != nil {
			d.drawLookup(list, batch)
			continue
		}
		used := d.plain
		if slices.ContainsFunc(list.QuadsOf(batch), func(q gfx.Quad) bool { return q.Tint != raster.White || q.Rotated() }) {
			used = d.tinted
		}
		used.use(list.Size, batch.Texture.Size)
		d.drawQuads(batch.First, batch.Count)
	}
}

func (d *Device) drawQuads(first, count int) {
	d.DrawCalls++
	gl.DrawTriangles(6*first, 6*count)
}

// uploadVertices sends four vertices for each quad, and grows the index buffer if it is too short for them.
func (d *Device) uploadVertices(list *gfx.List) {
	quads := list.Quads
	d.vertices = d.vertices[:0]
	for _, q := range quads {
		x0, y0, x1, y1 := float32(q.X0), float32(q.Y0), float32(q.X1), float32(q.Y1)
		d.vertices = append(d.vertices,
			vertex{x0, y0, q.U0, q.V0, q.Tint}, vertex{x1, y0, q.U1, q.V0, q.Tint},
			vertex{x0, y1, q.U0, q.V1, q.Tint}, vertex{x1, y1, q.U1, q.V1, q.Tint})
	}
	gl.BindVertexArray(d.vertexArray)
	d.mapRotatedQuads(list)
	gl.BindBuffer(gl.ArrayBuffer, d.vertexBuffer)
	gl.BufferData(gl.ArrayBuffer, d.vertices, gl.StreamDraw)
	if len(quads) > d.indexedQuads {
		d.indexedQuads = 2 * len(quads)
		indices := make([]uint32, 0, 6*d.indexedQuads)
		for first := uint32(0); len(indices) < cap(indices); first += 4 {
			indices = append(indices, first, first+1, first+2, first+1, first+3, first+2)
		}
		gl.BufferData(gl.ElementArrayBuffer, indices, gl.StaticDraw)
	}
}

// mapRotatedQuads gives the vertices of rotated quads their texels, and sends the bounds of every quad.
func (d *Device) mapRotatedQuads(list *gfx.List) {
	if len(list.Mappings) == 0 {
		gl.ConstantAttribute(boundsAttribute, unbounded)
		return
	}
	d.bounds = d.bounds[:0]
	for i := range list.Quads {
		q, box := &list.Quads[i], unbounded
		if q.Rotated() {
			box = texelBox{q.U0, q.V0, q.U1, q.V1}
			for j := range 4 {
				corner := &d.vertices[4*i+j]
				u, v := list.MappingOf(q).At(float64(corner.x), float64(corner.y))
				corner.u, corner.v = float32(u), float32(v)
			}
		}
		d.bounds = append(d.bounds, box, box, box, box)
	}
	gl.EnableAttribute(boundsAttribute)
	gl.BindBuffer(gl.ArrayBuffer, d.boundsBuffer)
	gl.BufferData(gl.ArrayBuffer, d.bounds, gl.StreamDraw)
}

// Capture copies what has been drawn since the buffers were last swapped into a new texture of the window's size,
// upside down.
func (d *Device) Capture(into *gfx.Texture) {
	d.textures.create(into, gl.PixelOrder)
	gl.CopyTexSubImage(image.Rectangle{Max: into.Size}, image.Point{})
}
