package mapobject

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/stage/text"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// Extent implements stage.ViewDrawer.
func (o *MapObject) Extent(at fixed.Vec) (fixed.Box, bool) {
	space := o.pixelSpace()
	return space.boxInWorld(fixed.Around(o.corners(space)...), at), true
}

// NameBox returns the box in the world that the object's name is written over. For a polygon or a polyline it is just
// the highest point, since the rest of its Extent may be far from any line.
func (o *MapObject) NameBox() fixed.Box {
	corners := o.Outline()
	if o.hasPoints() {
		return fixed.Around(slices.MaxFunc(corners, func(a, b fixed.Vec) int { return cmp.Compare(a.Y, b.Y) }))
	}
	return fixed.Around(corners...)
}

// DrawableInView implements stage.ViewDrawer.
func (o *MapObject) DrawableInView(at fixed.Vec, ctx *stage.ViewContext) stage.Drawable {
	if o.Shape < Text && !ctx.ShowShapes {
		return stage.Drawable{}
	}
	space := o.pixelSpace()
	layer, corners := space.layer, space.toWorld(o.corners(space), at)
	drawable := stage.Drawable{Box: fixed.Around(corners...), Tint: field.White, Order: int16(layer.Order)}
	if !ctx.InView(drawable.Box) {
		return drawable
	}
	switch o.Shape {
	case Tile:
		drawable.Tint, drawable.Blend = layer.Tint, layer.Blend
		o.setTilePicture(&drawable, space, at, ctx)
	case Text:
		drawable.Picture = o.textPicture()
		o.place(&drawable, space, at, fixed.Around(fixed.Vec{}, o.Size), false)
	default:
		drawable.Tint, drawable.Unlit, drawable.Outline = o.markColor(layer), true, &stage.Outline{Corners: corners, Open: o.Shape == Polyline}
	}
	drawable.Tint.A = uint8((o.Opacity*fixed.Num(layer.Tint.A) + fixed.Half).Floor())
	return drawable
}

// markColor returns the object's Color or, if that is black, its class's or else its layer's.
func (o *MapObject) markColor(layer *ObjectLayer) field.Color {
	if o.Color != (field.Color{A: 255}) {
		return o.Color
	}
	if class := o.Scene().Types().Class(o.Class); class != nil && class.Color.A > 0 {
		return class.Color
	}
	return layer.Color
}

// MarkColor returns the color that stands for an entity in the Scene view.
func MarkColor(e *scene.Entity) field.Color {
	if o := scene.Get[*MapObject](e); o != nil {
		return o.markColor(o.pixelSpace().layer)
	}
	return defaultLayer.Color
}

// textPicture draws the object's text. The picture has more pixels than the map's art, so that small letters can be read.
func (o *MapObject) textPicture() *art.Picture {
	aligns := []text.Align{text.Start, text.Center, text.End, text.Justify}
	box := fixed.Around(fixed.Vec{}, o.Size)
	width, height := box.Size().Floats()
	density := min(4, maxPictureSide/max(width, height, 1), 512/float64(max(o.FontSize, 1)))
	style := text.Style{
		Text: strings.Join(o.Text, "\n"), Size: float64(o.FontSize) * density, Color: o.Color, Underline: o.Underline, Strikeout: o.Strikeout,
		Wrap: o.Wrap, Align: aligns[o.Across], VerticalAlign: text.Align(o.Down),
	}
	style.Font = o.font()
	return pictureCaches.Of(o.Scene()).get(pictureKey{text: style, size: box.Size()}, func() *art.Picture {
		return style.InBox(image.Pt(int(width*density), int(height*density)))
	})
}

func (o *MapObject) font() *text.Font {
	typeface := text.Regular
	switch {
	case o.Bold && o.Italic:
		typeface = text.BoldItalic
	case o.Bold:
		typeface = text.Bold
	case o.Italic:
		typeface = text.Italic
	}
	font, _ := text.FontOf(o.Scene(), typeface, "") // Only a file can fail.
	return font
}

// setTilePicture gives a drawable the picture and box of the object's tile, at its current frame.
func (o *MapObject) setTilePicture(drawable *stage.Drawable, space *pixelSpace, at fixed.Vec, ctx *stage.ViewContext) {
	frame, picture := o.Index, stage.MissingPicture
	if sheet := space.sheet(o.Tileset); sheet != nil {
		frame = ctx.AnimatedTile(space.framesOf(sheet, o.Index), o.Index)
		picture = cmp.Or(sheet.Tile(frame), stage.MissingPicture)
	} else if number := o.Tile(); number >= 0 {
		picture = pictureCaches.Of(o.Scene()).get(pictureKey{appearance: space.appearance, tile: number}, func() *art.Picture {
			picture, _ := space.appearance.Picture(tile.Of(number, tile.AsDrawn))
			return picture
		})
	}
	drawable.Picture = pictureCaches.Of(o.Scene()).forTint(picture, drawable.Tint)
	drawable.FlipX, drawable.FlipY = o.FlipX, o.FlipY
	o.place(drawable, space, at, o.tileBox(space, frame), o.FlipDiagonal)
}

// framesOf returns a tile's animation: its own frames, or else its range in the map's Animated Tiles.
func (s *pixelSpace) framesOf(sheet *art.Sheet, index int) []art.Frame {
	if set, found := s.tileset(sheet.Name); found {
		return s.appearance.FramesOf(set, index)
	}
	return sheet.Tileset.Tiles[index].Frames
}

// maxPictureSide is the largest width or height of a generated picture.
const maxPictureSide = 2048

// place stretches a drawable's picture over a box in the object's own pixels, and rotates it with the object. With
// diagonal, the picture's rows and columns are swapped.
func (o *MapObject) place(drawable *stage.Drawable, space *pixelSpace, at fixed.Vec, box fixed.Box, diagonal bool) {
	if o.Rotation == 0 && !diagonal {
		drawable.Box = space.boxInWorld(box, at)
		return
	}
	parts := space.toWorld(rotatePoints([]fixed.Vec{box.Center(), {X: box.Size().X}, {Y: box.Size().Y}}, o.Rotation), fixed.Vec{})
	center, right, down := parts[0], parts[1], parts[2]
	if diagonal {
		right, down = down, right
		drawable.FlipX, drawable.FlipY = drawable.FlipY, drawable.FlipX
	}
	drawable.PlaceAlong(at.Add(center), right, down)
}

// pictureKey is everything that a generated picture depends on. Each kind of picture sets only the fields that it
// needs.
type pictureKey struct {
	from         *art.Picture
	size         fixed.Vec
	text         text.Style
	appearance   *display.Appearance
	tile         int
	key          field.Color
	mixWithWhite bool
	slicing      slicing
}

// pictureCache keeps generated pictures, such as texts, in two generations. When newer is full it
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
	return c.get(pictureKey{from: picture, mixWithWhite: true}, picture.MixedWithWhite)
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
