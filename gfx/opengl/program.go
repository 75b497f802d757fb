package opengl

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
)

func link(vertex, fragment string) (uint32, error) {
	program := gl.CreateProgram()
	for kind, source := range map[uint32]string{gl.VERTEX_SHADER: vertex, gl.FRAGMENT_SHADER: fragment} {
		shader := gl.CreateShader(kind)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(program)
	var linked int32
	if gl.GetProgramiv(program, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		var log [1024]uint8
		gl.GetProgramInfoLog(program, int32(len(log)), nil, &log[0])
		return 0, fmt.Errorf("the graphics driver refused the shaders: %s", gl.GoStr(&log[0]))
	}
	return program, nil
}
