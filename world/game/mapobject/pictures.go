package mapobject

import (
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage/text"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// pictureKey is everything that a generated picture depends on. Each kind of picture sets only the fields that it
// needs.
type pictureKey struct {
	from       *art.Picture
	size       fixed.Vec
	degrees    fixed.Num
	flips      tile.Turn
	text       text.Style
	appearance *display.Appearance
	tile       int
	key        field.Color
	washed     bool
	slicing    slicing
}

// pictureCache keeps generated pictures, such as rotated tiles and texts, in two generations. When newer is full it
// becomes older, and whatever was still only in older is dropped.
type pictureCache struct {
	newer, older map[pictureKey]*art.Picture
	pixels       int
}

var pictureCaches = scene.NewCache[pictureCache]()

// forTint returns a picture prepared so that multiplying it by a tint gives the same colors as in Tiled.
func (c *pictureCache) forTint(picture *art.Picture, tint field.Color) *art.Picture {
	if !art.TintAddsWhite(tint) {
		return picture
	}
	return c.get(pictureKey{from: picture, washed: true}, picture.MixedWithWhite)
}

// get returns the picture for a key, and calls draw to make it if it is not cached.
func (c *pictureCache) get(key pictureKey, draw func() *art.Picture) *art.Picture {
	const budget, overhead = 32 << 20, 256 // Both are in pixels.
	picture, known := c.newer[key]
	if known {
		return picture
	}
	picture, known = c.older[key]
	if !known {
		picture = draw()
	}
	if c.newer == nil || c.pixels > budget {
		c.newer, c.older, c.pixels = map[pictureKey]*art.Picture{}, c.newer, 0
	}
	c.newer[key] = picture
	c.pixels += overhead
	if picture != nil {
		c.pixels += len(picture.Pix)
	}
	return picture
}
