//go:build !js

package gl

import (
	"errors"
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// PixelOrder is the format in which to upload an art.Pixel.
const PixelOrder = gl.BGRA

// shaderHeader comes before each shader. CHANNELS is a swizzle that puts a color from textures into the window's order.
const shaderHeader = "#version 410 core\n#define CHANNELS rgba\n"

// Init loads OpenGL for the current context.
func Init() error { return gl.Init() }

// Renderer is the name that the graphics driver reports.
func Renderer() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }

// These pass their arguments straight on. Textures are all two-dimensional.

func Enable(feature uint32)                 { gl.Enable(feature) }
func Disable(feature uint32)                { gl.Disable(feature) }
func BlendFunc(source, destination uint32)  { gl.BlendFunc(source, destination) }
func BindVertexArray(array uint32)          { gl.BindVertexArray(array) }
func BindBuffer(target, buffer uint32)      { gl.BindBuffer(target, buffer) }
func EnableAttribute(index uint32)          { gl.EnableVertexAttribArray(index) }
func BindTexture(texture uint32)            { gl.BindTexture(texture2D, texture) }
func ActiveTexture(unit uint32)             { gl.ActiveTexture(texture0 + unit) }
func TexParameter(name uint32, value int32) { gl.TexParameteri(texture2D, name, value) }
func UseProgram(program uint32)             { gl.UseProgram(program) }
func Uniform1i(at int32, n int)             { gl.Uniform1i(at, int32(n)) }
func Uniform2i(at int32, p image.Point)     { gl.Uniform2i(at, int32(p.X), int32(p.Y)) }
func Uniform2f(at int32, x, y float32)      { gl.Uniform2f(at, x, y) }

func CreateVertexArray() (array uint32) { gl.GenVertexArrays(1, &array); return array }
func CreateBuffer() (buffer uint32)     { gl.GenBuffers(1, &buffer); return buffer }
func CreateTexture() (texture uint32)   { gl.GenTextures(1, &texture); return texture }
func DeleteTexture(texture uint32)      { gl.DeleteTextures(1, &texture) }

// Uniform4iv sets an array of ivec4s.
func Uniform4iv(at int32, values []int32) { gl.Uniform4iv(at, int32(len(values)/4), &values[0]) }

// Viewport sets both the viewport and the scissor box. The corner is the bottom left.
func Viewport(corner, size image.Point) {
	gl.Viewport(int32(corner.X), int32(corner.Y), int32(size.X), int32(size.Y))
	gl.Scissor(int32(corner.X), int32(corner.Y), int32(size.X), int32(size.Y))
}

// Clear fills the window, or the scissor box, with a color.
func Clear(red, green, blue, alpha float32) {
	gl.ClearColor(red, green, blue, alpha)
	gl.Clear(colorBufferBit)
}

// BufferData replaces the content of the bound buffer. The slice must not be empty.
func BufferData[T any](target uint32, data []T, usage uint32) {
	gl.BufferData(target, len(data)*int(unsafe.Sizeof(data[0])), unsafe.Pointer(&data[0]), usage)
}

// FloatAttribute reads an attribute from some float32s in each element of the bound buffer.
func FloatAttribute(index uint32, count int32, stride, offset uintptr) {
	gl.VertexAttribPointerWithOffset(index, count, float, false, int32(stride), offset)
}

// PixelAttribute reads an attribute from an art.Pixel in each element of the bound buffer.
func PixelAttribute(index uint32, stride, offset uintptr) {
	gl.VertexAttribPointerWithOffset(index, gl.BGRA, unsignedByte, true, int32(stride), offset)
}

// ConstantAttribute gives every vertex the same value, in place of one from a buffer.
func ConstantAttribute(index uint32, value [4]float32) {
	gl.DisableVertexAttribArray(index)
	gl.VertexAttrib4f(index, value[0], value[1], value[2], value[3])
}

// DrawTriangles draws from a range of the bound buffer of uint32 indices.
func DrawTriangles(first, count int) {
	gl.DrawElementsWithOffset(Triangles, int32(count), unsignedInt, uintptr(4*first))
}

// TexImage gives the bound texture a size, with nothing in it.
func TexImage(size image.Point, order uint32) {
	gl.TexImage2D(texture2D, 0, RGBA, int32(size.X), int32(size.Y), 0, order, unsignedByte, nil)
}

// TexSubImage copies rows of pixels, which start a stride apart, into part of the bound texture.
func TexSubImage[P ~uint32](box image.Rectangle, order uint32, pixels []P, stride int) {
	gl.PixelStorei(unpackRowLength, int32(stride))
	gl.TexSubImage2D(texture2D, 0, int32(box.Min.X), int32(box.Min.Y), int32(box.Dx()), int32(box.Dy()), order, unsignedByte, unsafe.Pointer(&pixels[0]))
	gl.PixelStorei(unpackRowLength, 0)
}

// CopyTexSubImage copies from a place in the window into part of the bound texture.
func CopyTexSubImage(box image.Rectangle, from image.Point) {
	gl.CopyTexSubImage2D(texture2D, 0, int32(box.Min.X), int32(box.Min.Y), int32(from.X), int32(from.Y), int32(box.Dx()), int32(box.Dy()))
}

// Link compiles two shaders into a program. The error is the driver's log.
func Link(vertex, fragment string) (program uint32, err error) {
	program = gl.CreateProgram()
	for kind, source := range map[uint32]string{vertexShader: vertex, fragmentShader: fragment} {
		shader := gl.CreateShader(kind)
		text, free := gl.Strs(shaderHeader + source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(program)
	var linked int32
	gl.GetProgramiv(program, linkStatus, &linked)
	if linked == gl.FALSE {
		var log [1024]uint8
		gl.GetProgramInfoLog(program, int32(len(log)), nil, &log[0])
		return 0, errors.New(gl.GoStr(&log[0]))
	}
	return program, nil
}

// UniformLocation finds one of a program's uniforms.
func UniformLocation(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}
