package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tilewright/gfx"
	"tilewright/world/art"
)

// Textures is a gfx.Store that keeps its textures in OpenGL.
type Textures map[*gfx.Texture]*texture

type texture struct {
	id     uint32
	filter int32
}

// ID returns OpenGL's name for a texture, which must have been uploaded to.
func (all Textures) ID(of *gfx.Texture) uint32 { return all[of].id }

func (all Textures) bind(of *gfx.Texture, smooth bool) {
	t, filter := all[of], int32(gl.NEAREST)
	gl.BindTexture(gl.TEXTURE_2D, t.id)
	if smooth {
		filter = gl.LINEAR
	}
	if filter != t.filter {
		t.filter = filter
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
	}
}

// Upload implements gfx.Store.
func (all Textures) Upload(to gfx.Location, from *art.Picture) { all.upload(to, from, gl.BGRA) }

// UploadStraight is like Upload, but for ImGui, which blends colors that are not premultiplied. They are sent as RGBA,
// since Mesa 22's software fast path for BGRA draws ImGui's shader wrongly.
func (all Textures) UploadStraight(to gfx.Location, from *art.Picture) {
	straight := art.NewPicture(from.Size)
	for y := range from.Size.Y {
		for x, pixel := range from.Row(y) {
			c := art.Unpremultiply(pixel)
			straight.Row(y)[x] = art.Pixel(c.A)<<24 | art.Pixel(c.B)<<16 | art.Pixel(c.G)<<8 | art.Pixel(c.R)
		}
	}
	all.upload(to, straight, gl.RGBA)
}

// create makes and binds a texture with nothing in it.
func (all Textures) create(t *gfx.Texture, order uint32) {
	all[t] = new(texture)
	gl.GenTextures(1, &all[t].id)
	all.bind(t, false)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(t.Size.X), int32(t.Size.Y), 0, order, gl.UNSIGNED_BYTE, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, 0)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
}

func (all Textures) upload(to gfx.Location, from *art.Picture, order uint32) {
	if all[to.Texture] == nil {
		all.create(to.Texture, order)
	}
	gl.BindTexture(gl.TEXTURE_2D, all.ID(to.Texture))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(from.Stride))
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(to.At.X), int32(to.At.Y), int32(from.Size.X), int32(from.Size.Y), order, gl.UNSIGNED_BYTE, unsafe.Pointer(&from.Pix[0]))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}

// Free implements gfx.Store.
func (all Textures) Free(unwanted *gfx.Texture) {
	if t := all[unwanted]; t != nil {
		gl.DeleteTextures(1, &t.id)
		delete(all, unwanted)
	}
}
