package opengl

import (
	"fmt"
	"image"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tilewright/world/art"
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

// NewTexture makes a texture that shows its nearest texel.
func NewTexture(size image.Point) (id uint32) {
	gl.GenTextures(1, &id)
	gl.BindTexture(gl.TEXTURE_2D, id)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 0)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return id
}

// Fill copies a picture into a texture.
func Fill(id uint32, at image.Point, from *art.Picture) {
	gl.BindTexture(gl.TEXTURE_2D, id)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(from.Stride))
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(at.X), int32(at.Y), int32(from.Size.X), int32(from.Size.Y), gl.BGRA, gl.UNSIGNED_BYTE, unsafe.Pointer(&from.Pix[0]))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}

// DeleteTexture frees a texture.
func DeleteTexture(id uint32) { gl.DeleteTextures(1, &id) }

// Finish waits until all that was asked of the GPU is done.
func Finish() { gl.Finish() }

// Timer measures how long the GPU spends on some work, without making the CPU wait for it.
type Timer struct {
	// Last is the latest time known, a frame or two behind.
	Last time.Duration

	queries        [4]uint32
	started, heard int
}

// Time runs work and measures it, unless too many measurements are still out.
func (t *Timer) Time(work func()) {
	if t.queries[0] == 0 {
		gl.GenQueries(int32(len(t.queries)), &t.queries[0])
	}
	for ; t.heard < t.started; t.heard++ {
		query, ready := t.queries[t.heard%len(t.queries)], uint64(0)
		if gl.GetQueryObjectui64v(query, gl.QUERY_RESULT_AVAILABLE, &ready); ready == 0 {
			break
		}
		var nanoseconds uint64
		gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &nanoseconds)
		t.Last = time.Duration(nanoseconds)
	}
	if t.started-t.heard < len(t.queries) {
		gl.BeginQuery(gl.TIME_ELAPSED, t.queries[t.started%len(t.queries)])
		defer gl.EndQuery(gl.TIME_ELAPSED)
		t.started++
	}
	work()
}
