package opengl

import (
	"image"

	"tilewright/gfx"
	"tilewright/gfx/opengl/gl"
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
	t, filter := all[of], int32(gl.Nearest)
	gl.BindTexture(t.id)
	if smooth {
		filter = gl.Linear
	}
	if filter != t.filter {
		t.filter = filter
		gl.TexParameter(gl.TextureMinFilter, filter)
		gl.TexParameter(gl.TextureMagFilter, filter)
	}
}

// Upload implements gfx.Store.
func (all Textures) Upload(to gfx.Location, from *art.Picture) { all.upload(to, from, gl.PixelOrder) }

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
	all[t] = &texture{id: gl.CreateTexture()}
	all.bind(t, false)
	gl.TexImage(t.Size, order)
	gl.TexParameter(gl.TextureMaxLevel, 0)
	gl.TexParameter(gl.TextureWrapS, gl.ClampToEdge)
	gl.TexParameter(gl.TextureWrapT, gl.ClampToEdge)
}

func (all Textures) upload(to gfx.Location, from *art.Picture, order uint32) {
	if all[to.Texture] == nil {
		all.create(to.Texture, order)
	}
	gl.BindTexture(all.ID(to.Texture))
	gl.TexSubImage(image.Rectangle{Max: from.Size}.Add(to.At), order, from.Pix, from.Stride)
}

// Free implements gfx.Store.
func (all Textures) Free(unwanted *gfx.Texture) {
	if t := all[unwanted]; t != nil {
		gl.DeleteTexture(t.id)
		delete(all, unwanted)
	}
}
