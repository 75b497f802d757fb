// Package opengl has a Device that draws a gfx.List with OpenGL 4.1, and a Timer that measures the GPU. Every call
// needs a current OpenGL context.
package opengl

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tilewright/gfx"
	"tilewright/gfx/cpu"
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
	fallback *cpuFallback
	blending blending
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
	if err := cmp.Or(plainErr, tintedErr, blendedErr); err != nil {
		return nil, err
	}
	d := &Device{Name: gl.GoStr(gl.GetString(gl.RENDERER)), plain: plain, tinted: tinted, blending: blended, textures: Textures{}}
	if slices.ContainsFunc(softwareRenderers, func(name string) bool { return strings.Contains(d.Name, name) }) {
		d.fallback = &cpuFallback{device: cpu.New()}
	}
	gl.GenVertexArrays(1, &d.vertexArray)
	gl.GenBuffers(1, &d.vertexBuffer)
	gl.GenBuffers(1, &d.indexBuffer)
	gl.BindVertexArray(d.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, d.vertexBuffer)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, d.indexBuffer)
	const stride = int32(unsafe.Sizeof(vertex{}))
	gl.VertexAttribPointerWithOffset(0, 2, gl.FLOAT, false, stride, unsafe.Offsetof(vertex{}.x))
	gl.VertexAttribPointerWithOffset(1, 2, gl.FLOAT, false, stride, unsafe.Offsetof(vertex{}.u))
	gl.VertexAttribPointerWithOffset(2, gl.BGRA, gl.UNSIGNED_BYTE, true, stride, unsafe.Offsetof(vertex{}.tint))
	for attribute := range uint32(3) {
		gl.EnableVertexAttribArray(attribute)
	}
	gl.GenBuffers(1, &d.boundsBuffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, d.boundsBuffer)
	gl.VertexAttribPointerWithOffset(boundsAttribute, 4, gl.FLOAT, false, 0, 0)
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
	gl.ClearColor(float32(with>>16&255)/255, float32(with>>8&255)/255, float32(with&255)/255, float32(with>>24)/255)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

// Draw draws a list in the area set by Place.
func (d *Device) Draw(list *gfx.List) {
	x, y, width, height := int32(d.corner.X), int32(d.corner.Y), int32(list.Size.X), int32(list.Size.Y)
	gl.Viewport(x, y, width, height)
	gl.Scissor(x, y, width, height)
	gl.Enable(gl.SCISSOR_TEST)
	Clear(list.Background)
	gl.Disable(gl.SCISSOR_TEST)
	if d.fallback != nil {
		list = d.fallback.flatten(list, d)
	}
	d.DrawCalls = 0
	if len(list.Batches) == 0 {
		return
	}
	gl.Enable(gl.BLEND)
	d.uploadVertices(list)
	for _, batch := range list.Batches {
		d.textures.bind(batch.Texture, batch.Smooth)
		if batch.Multiply {
			gl.BlendFunc(gl.DST_COLOR, gl.ZERO)
		} else {
			gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
		}
		if batch.Blend != blend.Normal {
			d.drawBlended(list, batch)
			continue
		}
		used := d.plain
		if slices.ContainsFunc(list.QuadsOf(batch), func(q gfx.Quad) bool { return q.Tint != raster.White || q.Rotated() }) {
			used = d.tinted
		}
		used.use(list.Size, batch.Texture)
		d.drawQuads(batch.First, batch.Count)
	}
}

func (d *Device) drawQuads(first, count int) {
	d.DrawCalls++
	gl.DrawElementsWithOffset(gl.TRIANGLES, int32(6*count), gl.UNSIGNED_INT, uintptr(6*4*first))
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
	gl.BindBuffer(gl.ARRAY_BUFFER, d.vertexBuffer)
	gl.BufferData(gl.ARRAY_BUFFER, len(d.vertices)*int(unsafe.Sizeof(vertex{})), unsafe.Pointer(&d.vertices[0]), gl.STREAM_DRAW)
	if len(quads) > d.indexedQuads {
		d.indexedQuads = 2 * len(quads)
		indices := make([]uint32, 0, 6*d.indexedQuads)
		for first := uint32(0); len(indices) < cap(indices); first += 4 {
			indices = append(indices, first, first+1, first+2, first+1, first+3, first+2)
		}
		gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, 4*len(indices), unsafe.Pointer(&indices[0]), gl.STATIC_DRAW)
	}
}

// mapRotatedQuads gives the vertices of rotated quads their texels, and sends the bounds of every quad.
func (d *Device) mapRotatedQuads(list *gfx.List) {
	if len(list.Mappings) == 0 {
		gl.DisableVertexAttribArray(boundsAttribute)
		gl.VertexAttrib4fv(boundsAttribute, &unbounded[0])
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
	gl.EnableVertexAttribArray(boundsAttribute)
	gl.BindBuffer(gl.ARRAY_BUFFER, d.boundsBuffer)
	gl.BufferData(gl.ARRAY_BUFFER, len(d.bounds)*int(unsafe.Sizeof(unbounded)), unsafe.Pointer(&d.bounds[0]), gl.STREAM_DRAW)
}

// Read returns what has been drawn in the window since the buffers were last swapped.
func Read(size image.Point) *art.Picture {
	p := art.NewPicture(size)
	for y := range size.Y {
		gl.ReadPixels(0, int32(size.Y-1-y), int32(size.X), 1, gl.BGRA, gl.UNSIGNED_BYTE, unsafe.Pointer(&p.Row(y)[0]))
	}
	return p
}

// Capture copies what has been drawn since the buffers were last swapped into a new texture of the window's size,
// upside down.
func (d *Device) Capture(into *gfx.Texture) {
	d.textures.create(into, gl.BGRA)
	gl.CopyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, int32(into.Size.X), int32(into.Size.Y))
}

var softwareRenderers = []string{"llvmpipe", "softpipe", "SwiftShader", "Software Renderer", "Basic Render"}

// cpuFallback speeds up software drivers, which take about a microsecond to set up each quad. It draws each batch of
// thousands of quads with package cpu, which is several times faster, and gives OpenGL the result as one quad.
type cpuFallback struct {
	device         *cpu.Device
	layers         []*gfx.Texture
	oneBatch, flat gfx.List
}

// flatten returns a list that looks the same, with each large batch replaced by one quad.
func (c *cpuFallback) flatten(list *gfx.List, d *Device) *gfx.List {
	fewest := list.Size.X * list.Size.Y / 400 // With fewer quads, uploading a picture the size of the view would cost more than it saves.
	fasterOnCPU := func(b gfx.Batch) bool {
		return b.Count >= fewest && !b.Texture.Pages && !b.Smooth && b.Blend == blend.Normal
	}
	if !slices.ContainsFunc(list.Batches, fasterOnCPU) {
		return list
	}
	if len(c.layers) > 0 && c.layers[0].Size != list.Size {
		for _, layer := range c.layers {
			d.Free(layer)
		}
		c.layers = nil
	}
	c.flat.Reset(list.Size, 0)
	used := 0
	for _, batch := range list.Batches {
		if !fasterOnCPU(batch) {
			c.flat.AddBatch(list, batch)
			continue
		}
		if used == len(c.layers) {
			c.layers = append(c.layers, &gfx.Texture{Size: list.Size})
		}
		c.oneBatch = gfx.List{Size: list.Size, Quads: list.Quads, Mappings: list.Mappings, Batches: append(c.oneBatch.Batches[:0], batch)}
		c.device.Draw(&c.oneBatch)
		d.textures.Upload(gfx.Location{Texture: c.layers[used]}, c.device.Frame)
		c.flat.AddFullFrame(c.layers[used])
		used++
	}
	return &c.flat
}
