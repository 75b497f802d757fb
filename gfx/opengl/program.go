package opengl

import (
	"fmt"
	"image"
	"slices"

	"tilewright/gfx"
	"tilewright/gfx/opengl/gl"
	"tilewright/shaders"
)

// program is the quad shader with one of the fragment shaders.
type program struct {
	id                    uint32
	viewSize, pictureSize int32
}

// link compiles the quad shader and a fragment shader into a program.
func link(fragment string) (program, error) {
	id, err := gl.Link(shaders.Quad, fragment)
	if err != nil {
		return program{}, fmt.Errorf("the graphics driver refused the shaders: %w", err)
	}
	return program{id, gl.UniformLocation(id, "viewSize"), gl.UniformLocation(id, "pictureSize")}, nil
}

// use makes the program current, for drawing into a view from a texture, given their sizes.
func (p program) use(view, texture image.Point) {
	gl.UseProgram(p.id)
	gl.Uniform2f(p.viewSize, float32(view.X), float32(view.Y))
	gl.Uniform2f(p.pictureSize, float32(texture.X), float32(texture.Y))
}

// blending draws batches that have a blend mode. OpenGL's own blending has few of the modes, and a shader cannot read
// the window, so the shader reads a copy of the part of the window under its quads.
type blending struct {
	program
	mode, corner int32
	// backdrop is the copy of the window. It is made when it is first needed.
	backdrop *gfx.Texture
}

// backdropUnit is the texture unit that the backdrop is bound to. Pictures use unit 0.
const backdropUnit = 1

func newBlending() (blending, error) {
	p, err := link(shaders.Blend)
	if err != nil {
		return blending{}, err
	}
	gl.UseProgram(p.id)
	gl.Uniform1i(gl.UniformLocation(p.id, "backdrop"), backdropUnit)
	return blending{program: p, mode: gl.UniformLocation(p.id, "mode"), corner: gl.UniformLocation(p.id, "corner")}, nil
}

// drawBlended draws a batch whose texture is bound.
func (d *Device) drawBlended(list *gfx.List, batch gfx.Batch) {
	b := &d.blending
	gl.ActiveTexture(backdropUnit)
	defer gl.ActiveTexture(0)
	if b.backdrop == nil || b.backdrop.Size != list.Size {
		d.textures.Free(b.backdrop)
		b.backdrop = &gfx.Texture{Size: list.Size}
		d.textures.create(b.backdrop, gl.PixelOrder)
	}
	d.textures.bind(b.backdrop, false)
	b.use(list.Size, batch.Texture.Size)
	gl.Uniform1i(b.mode, int(batch.Blend))
	gl.Uniform2i(b.corner, d.corner)
	for done, quads := 0, list.QuadsOf(batch); done < len(quads); {
		count, box := countDisjoint(quads[done:])
		box = box.Intersect(image.Rectangle{Max: list.Size})
		box.Min.Y, box.Max.Y = list.Size.Y-box.Max.Y, list.Size.Y-box.Min.Y // OpenGL counts from the bottom.
		gl.CopyTexSubImage(box, d.corner.Add(box.Min))
		d.drawQuads(batch.First+done, count)
		done += count
	}
}

// countDisjoint counts the leading quads that do not overlap each other, and so can share one copy of what is under
// them. It also returns the box around them.
func countDisjoint(quads []gfx.Quad) (count int, box image.Rectangle) {
	const most = 128 // Each is compared with all before it.
	for i, q := range quads[:min(len(quads), most)] {
		if slices.ContainsFunc(quads[:i], func(earlier gfx.Quad) bool { return earlier.Box().Overlaps(q.Box()) }) {
			break
		}
		count, box = i+1, box.Union(q.Box())
	}
	return count, box
}
