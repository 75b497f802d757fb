package ui

import (
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/gfx"
	"tilewright/gfx/atlas"
	"tilewright/gfx/opengl"
	"tilewright/gfx/raster"
	"tilewright/world/art"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// Pictures draws art in panels.
type Pictures struct {
	atlas       *atlas.Atlas
	textures    straightTextures
	turnedTiles map[turnedTileKey]*art.Picture
}

// turnedTileKey identifies a cached picture of a turned tile. It includes the source picture so that an edited image
// is not served from the cache.
type turnedTileKey struct {
	appearance *display.Appearance
	cell       tile.Cell
	from       *art.Picture
}

// straightTextures hold colours that are not premultiplied, as ImGui blends them.
type straightTextures struct {
	opengl.Textures
	refs map[*gfx.Texture]*imgui.TextureRef
}

func (t straightTextures) Upload(to gfx.Location, from *art.Picture) {
	t.UploadStraight(to, from)
	if t.refs[to.Texture] == nil {
		t.refs[to.Texture] = imgui.NewTextureRefTextureID(imgui.TextureID(t.ID(to.Texture)))
	}
}

func (t straightTextures) Free(texture *gfx.Texture) {
	t.refs[texture].Destroy()
	delete(t.refs, texture)
	t.Textures.Free(texture)
}

// NewPictures creates the texture atlas for panels. It needs a current GL context.
func NewPictures() *Pictures {
	textures := straightTextures{opengl.Textures{}, map[*gfx.Texture]*imgui.TextureRef{}}
	return &Pictures{atlas.New(textures, 1024), textures, map[turnedTileKey]*art.Picture{}}
}

// NextFrame lets unused pictures be evicted. It must be called between frames.
func (p *Pictures) NextFrame() {
	const maxTurnedTiles = 1 << 14
	p.atlas.NextFrame()
	if len(p.turnedTiles) > maxTurnedTiles {
		clear(p.turnedTiles)
	}
}

// Draw stretches a picture over a box in the current window.
func (p *Pictures) Draw(picture *art.Picture, low, high imgui.Vec2, tint Color) {
	p.drawOn(imgui.WindowDrawList(), picture, low, high, tint.U32())
}

func (p *Pictures) drawOn(list *imgui.DrawList, picture *art.Picture, low, high imgui.Vec2, tint uint32) {
	found := p.atlas.Find(picture, float64(max(high.X-low.X, low.X-high.X)))
	list.AddImageV(*p.textures.refs[found.Texture], low, high, uvOf(found.Texture, found.At), uvOf(found.Texture, found.At.Add(found.Size)), tint)
}

// uvOf converts a texel's position to fractions of its texture's size.
func uvOf(texture *gfx.Texture, at image.Point) imgui.Vec2 {
	return V(float32(at.X)/float32(texture.Size.X), float32(at.Y)/float32(texture.Size.Y))
}

// drawQuad stretches a picture between four corners, which go clockwise from the picture's top left.
func (p *Pictures) drawQuad(picture *art.Picture, corners [4]imgui.Vec2, tint Color) {
	top := corners[1].Sub(corners[0])
	found := p.atlas.Find(picture, math.Hypot(float64(top.X), float64(top.Y)))
	uv := func(right, down int) imgui.Vec2 {
		return uvOf(found.Texture, found.At.Add(image.Pt(right*found.Size.X, down*found.Size.Y)))
	}
	imgui.WindowDrawList().AddImageQuadV(*p.textures.refs[found.Texture], corners[0], corners[1], corners[2], corners[3],
		uv(0, 0), uv(1, 0), uv(1, 1), uv(0, 1), tint.U32())
}

// Fit draws a picture as large as fits in a box, in its own proportions.
func (p *Pictures) Fit(picture *art.Picture, low, high imgui.Vec2, tint Color) {
	room, size := high.Sub(low), At(picture.Size)
	size = size.Mul(min(room.X/size.X, room.Y/size.Y))
	low = low.Add(room.Sub(size).Div(2))
	low = V(float32(int(low.X)), float32(int(low.Y)))
	p.Draw(picture, low, low.Add(size), tint)
}

// DrawSprite draws a sprite's picture with its Box over a box of the window, tinted, flipped and rotated as in the scene.
func (p *Pictures) DrawSprite(sprite stage.Drawable, low, high imgui.Vec2, opacity float32) {
	width, height := sprite.Box.Size().Floats()
	if width == 0 || height == 0 {
		return
	}
	var c [4]imgui.Vec2
	for i, corner := range sprite.Corners() {
		across, down := (corner.X-sprite.Box.Min.X).Float()/width, (sprite.Box.Max.Y-corner.Y).Float()/height
		c[i] = V(low.X+(high.X-low.X)*float32(across), low.Y+(high.Y-low.Y)*float32(down))
	}
	if sprite.FlipX {
		c = [4]imgui.Vec2{c[1], c[0], c[3], c[2]}
	}
	if sprite.FlipY {
		c = [4]imgui.Vec2{c[3], c[2], c[1], c[0]}
	}
	p.drawQuad(sprite.Picture, c, ColorOf(sprite.Tint).Alpha(opacity*float32(sprite.Tint.A)/255))
}

// Tile draws a cell's tile, with the cell's turn, as large as fits in a box.
func (p *Pictures) Tile(appearance *display.Appearance, cell tile.Cell, low, high imgui.Vec2, tint Color) {
	if cell != tile.Empty {
		p.Fit(p.TurnedTile(appearance, cell), low, high, tint)
	}
}

// TurnedTile returns the picture of a cell's tile with the cell's turn applied.
func (p *Pictures) TurnedTile(appearance *display.Appearance, cell tile.Cell) *art.Picture {
	key := turnedTileKey{appearance, cell, appearance.SourcePicture(cell)}
	if p.turnedTiles[key] == nil {
		p.turnedTiles[key] = raster.Turned(appearance.Picture(cell))
	}
	return p.turnedTiles[key]
}
