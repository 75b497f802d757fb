package opengl

import (
	"fmt"
	"image"
	"math/bits"

	"tilewright/gfx"
	"tilewright/gfx/opengl/gl"
	"tilewright/shaders"
)

// lookupProgram draws batches that have a gfx.TileLookup.
type lookupProgram struct {
	program
	layers, origin, layerSize, cellSize, rowShift, frames int32
}

// cellsUnit is the texture unit that a lookup's cells are bound to.
const cellsUnit = 2

// newLookupProgram builds the shader. layers is a GLSL expression for the number of layers: a constant, or the uniform
// named layers.
func newLookupProgram(smooth bool, layers string) (lookupProgram, error) {
	p, err := link(fmt.Sprintf("#define SMOOTH %t\n#define LAYERS %s\n%s", smooth, layers, shaders.Tiles))
	if err != nil {
		return lookupProgram{}, err
	}
	at := func(name string) int32 { return gl.UniformLocation(p.id, name) }
	gl.UseProgram(p.id)
	gl.Uniform1i(at("cells"), cellsUnit)
	return lookupProgram{p, at("layers"), at("origin"), at("layerSize"), at("cellSize"), at("rowShift"), at("frames")}, nil
}

// IsHardware implements gfx.TileLookupStore.
func (d *Device) IsHardware() bool { return d.fallback == nil }

// drawLookup draws a batch whose texture is bound.
func (d *Device) drawLookup(list *gfx.List, batch gfx.Batch) {
	p, lookup := &d.sharpLookup, batch.Lookup
	if batch.Smooth {
		p = &d.smoothLookup
	} else if lookup.Layers == 1 {
		p = &d.oneLayerLookup
	}
	gl.ActiveTexture(cellsUnit)
	d.textures.bind(lookup.Cells, false)
	gl.ActiveTexture(0)
	p.use(list.Size, image.Pt(1, 1))
	gl.Uniform1i(p.layers, lookup.Layers)
	gl.Uniform2i(p.origin, lookup.Origin)
	gl.Uniform2i(p.layerSize, image.Pt(lookup.Cells.Size.X, lookup.Cells.Size.Y/lookup.Layers))
	gl.Uniform2i(p.cellSize, lookup.CellSize)
	gl.Uniform1i(p.rowShift, bits.TrailingZeros(uint(batch.Texture.Size.X/lookup.CellSize.X)))
	var frames [gfx.MaxLookupTimings]int32
	for i, frame := range lookup.Frames {
		frames[i] = int32(frame)
	}
	gl.Uniform4iv(p.frames, frames[:])
	d.drawQuads(batch.First, batch.Count)
}
