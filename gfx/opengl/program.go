package opengl

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tilewright/gfx"
	"tilewright/shaders"
)

// program is the quad shader with one of the fragment shaders.
type program struct {
	id                    uint32
	viewSize, pictureSize int32
}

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

// use makes the program draw from a texture into a view of a size.
func (p program) use(view image.Point, from *gfx.Texture) {
	gl.UseProgram(p.id)
	gl.Uniform2f(p.viewSize, float32(view.X), float32(view.Y))
	gl.Uniform2f(p.pictureSize, float32(from.Size.X), float32(from.Size.Y))
}
