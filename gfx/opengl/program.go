package opengl

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tilewright/gfx"
	"tilewright/shaders"
)

// program is the quad shader with one of the fragment shaders.
type program struct {
	id                    uint32
	viewSize, pictureSize int32
}

// link compiles the quad shader and a fragment shader into a program.
func link(fragment string) (program, error) {
	id := gl.CreateProgram()
	for kind, source := range map[uint32]string{gl.VERTEX_SHADER: shaders.Quad, gl.FRAGMENT_SHADER: fragment} {
		shader := gl.CreateShader(kind)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(id, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(id)
	var linked int32
	gl.GetProgramiv(id, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		var log [1024]uint8
		gl.GetProgramInfoLog(id, int32(len(log)), nil, &log[0])
		return program{}, fmt.Errorf("the graphics driver refused the shaders: %s", gl.GoStr(&log[0]))
	}
	return program{id, gl.GetUniformLocation(id, gl.Str("viewSize\x00")), gl.GetUniformLocation(id, gl.Str("pictureSize\x00"))}, nil
}

// use makes the program current, for drawing from a texture into a view of some size.
func (p program) use(view image.Point, from *gfx.Texture) {
	gl.UseProgram(p.id)
	gl.Uniform2f(p.viewSize, float32(view.X), float32(view.Y))
	gl.Uniform2f(p.pictureSize, float32(from.Size.X), float32(from.Size.Y))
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
	uniform := func(name string) int32 { return gl.GetUniformLocation(p.id, gl.Str(name+"\x00")) }
	gl.ProgramUniform1i(p.id, uniform("backdrop"), backdropUnit)
	return blending{program: p, mode: uniform("mode"), corner: uniform("corner")}, nil
}

// drawBlended draws a batch whose texture is bound.
func (d *Device) drawBlended(list *gfx.List, batch gfx.Batch) {
	b := &d.blending
	gl.ActiveTexture(gl.TEXTURE0 + backdropUnit)
	defer gl.ActiveTexture(gl.TEXTURE0)
	if b.backdrop == nil || b.backdrop.Size != list.Size {
		d.textures.Free(b.backdrop)
		b.backdrop = &gfx.Texture{Size: list.Size}
		d.textures.create(b.backdrop, gl.BGRA)
	}
	d.textures.bind(b.backdrop, false)
	b.use(list.Size, batch.Texture)
	gl.Uniform1i(b.mode, int32(batch.Blend))
	gl.Uniform2i(b.corner, int32(d.corner.X), int32(d.corner.Y))
	for done, quads := 0, list.QuadsOf(batch); done < len(quads); {
		count, box := countDisjoint(quads[done:])
		box = box.Intersect(image.Rectangle{Max: list.Size})
		left, bottom := box.Min.X, list.Size.Y-box.Max.Y
		gl.CopyTexSubImage2D(gl.TEXTURE_2D, 0, int32(left), int32(bottom), int32(d.corner.X+left), int32(d.corner.Y+bottom), int32(box.Dx()), int32(box.Dy()))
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
