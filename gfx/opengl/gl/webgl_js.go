package gl

import (
	"errors"
	"image"
	"syscall/js"
	"unsafe"
)

// desktop.go says what each function does.

// WebGL has no BGRA. So textures and tints keep red and blue swapped, and the shaders swap them back as they write.
const (
	PixelOrder   = RGBA
	shaderHeader = "#version 300 es\nprecision highp float;\nprecision highp int;\n#define CHANNELS bgra\n"
)

var (
	context js.Value
	// objects gives numbers to WebGL's objects.
	objects    = map[uint32]js.Value{}
	lastObject uint32
	// transfer is the Uint8Array through which data goes to WebGL.
	transfer js.Value
)

// UseCanvas chooses the canvas to draw on. Call it before Init.
func UseCanvas(canvas js.Value) {
	// With no alpha channel, the canvas could not be copied into a texture for blend modes.
	context = canvas.Call("getContext", "webgl2", map[string]any{"alpha": true, "antialias": false, "depth": false})
}

func Init() error {
	if !context.Truthy() {
		return errors.New("this browser has no WebGL 2; update it, or turn on its hardware acceleration")
	}
	clear(objects)
	return nil
}

func Renderer() string {
	if about := context.Call("getExtension", "WEBGL_debug_renderer_info"); about.Truthy() {
		return context.Call("getParameter", about.Get("UNMASKED_RENDERER_WEBGL")).String()
	}
	return context.Call("getParameter", context.Get("RENDERER")).String()
}

func numbered(object js.Value) uint32 {
	lastObject++
	objects[lastObject] = object
	return lastObject
}

// send copies a slice to the start of transfer, and returns its length in bytes.
func send[T any](data []T) int {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), len(data)*int(unsafe.Sizeof(data[0])))
	if transfer.IsUndefined() || transfer.Length() < len(bytes) {
		transfer = js.Global().Get("Uint8Array").New(len(bytes) * 3 / 2)
	}
	return js.CopyBytesToJS(transfer, bytes)
}

func Enable(feature uint32)                 { context.Call("enable", feature) }
func Disable(feature uint32)                { context.Call("disable", feature) }
func BlendFunc(source, destination uint32)  { context.Call("blendFunc", source, destination) }
func BindVertexArray(array uint32)          { context.Call("bindVertexArray", objects[array]) }
func BindBuffer(target, buffer uint32)      { context.Call("bindBuffer", target, objects[buffer]) }
func EnableAttribute(index uint32)          { context.Call("enableVertexAttribArray", index) }
func BindTexture(texture uint32)            { context.Call("bindTexture", texture2D, objects[texture]) }
func ActiveTexture(unit uint32)             { context.Call("activeTexture", texture0+unit) }
func TexParameter(name uint32, value int32) { context.Call("texParameteri", texture2D, name, value) }
func UseProgram(program uint32)             { context.Call("useProgram", objects[program]) }
func Uniform1i(at int32, n int)             { context.Call("uniform1i", objects[uint32(at)], n) }
func Uniform2i(at int32, p image.Point)     { context.Call("uniform2i", objects[uint32(at)], p.X, p.Y) }
func Uniform2f(at int32, x, y float32)      { context.Call("uniform2f", objects[uint32(at)], x, y) }

func CreateVertexArray() uint32 { return numbered(context.Call("createVertexArray")) }
func CreateBuffer() uint32      { return numbered(context.Call("createBuffer")) }
func CreateTexture() uint32     { return numbered(context.Call("createTexture")) }

func DeleteTexture(texture uint32) {
	context.Call("deleteTexture", objects[texture])
	delete(objects, texture)
}

func Uniform4iv(at int32, values []int32) {
	send(values)
	context.Call("uniform4iv", objects[uint32(at)], js.Global().Get("Int32Array").New(transfer.Get("buffer"), 0, len(values)))
}

func Viewport(corner, size image.Point) {
	context.Call("viewport", corner.X, corner.Y, size.X, size.Y)
	context.Call("scissor", corner.X, corner.Y, size.X, size.Y)
}

func Clear(red, green, blue, alpha float32) {
	context.Call("clearColor", red, green, blue, alpha)
	context.Call("clear", colorBufferBit)
}

func BufferData[T any](target uint32, data []T, usage uint32) {
	length := send(data)
	context.Call("bufferData", target, transfer, usage, 0, length)
}

func FloatAttribute(index uint32, count int32, stride, offset uintptr) {
	context.Call("vertexAttribPointer", index, count, float, false, stride, offset)
}

func PixelAttribute(index uint32, stride, offset uintptr) {
	context.Call("vertexAttribPointer", index, 4, unsignedByte, true, stride, offset)
}

func ConstantAttribute(index uint32, value [4]float32) {
	context.Call("disableVertexAttribArray", index)
	context.Call("vertexAttrib4f", index, value[0], value[1], value[2], value[3])
}

func DrawTriangles(first, count int) {
	context.Call("drawElements", Triangles, count, unsignedInt, 4*first)
}

func TexImage(size image.Point, order uint32) {
	context.Call("texImage2D", texture2D, 0, RGBA, size.X, size.Y, 0, order, unsignedByte, nil)
}

func TexSubImage[P ~uint32](box image.Rectangle, order uint32, pixels []P, stride int) {
	if box.Empty() {
		return
	}
	send(pixels[:(box.Dy()-1)*stride+box.Dx()])
	context.Call("pixelStorei", unpackRowLength, stride)
	context.Call("texSubImage2D", texture2D, 0, box.Min.X, box.Min.Y, box.Dx(), box.Dy(), order, unsignedByte, transfer, 0)
}

func CopyTexSubImage(box image.Rectangle, from image.Point) {
	context.Call("copyTexSubImage2D", texture2D, 0, box.Min.X, box.Min.Y, from.X, from.Y, box.Dx(), box.Dy())
}

func Link(vertex, fragment string) (uint32, error) {
	program, log := context.Call("createProgram"), ""
	for kind, source := range map[uint32]string{vertexShader: vertex, fragmentShader: fragment} {
		shader := context.Call("createShader", kind)
		context.Call("shaderSource", shader, shaderHeader+source)
		context.Call("compileShader", shader)
		context.Call("attachShader", program, shader)
		log += context.Call("getShaderInfoLog", shader).String()
		context.Call("deleteShader", shader)
	}
	context.Call("linkProgram", program)
	if !context.Call("getProgramParameter", program, linkStatus).Truthy() {
		return 0, errors.New(log + context.Call("getProgramInfoLog", program).String())
	}
	return numbered(program), nil
}

func UniformLocation(program uint32, name string) int32 {
	return int32(numbered(context.Call("getUniformLocation", objects[program], name)))
}
