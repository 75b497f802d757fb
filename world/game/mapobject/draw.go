package mapobject

import (
	"image"
	"math"
	"strings"

	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/stage"
	"tilewright/world/stage/text"
	"tilewright/world/tile"
)

var missing = art.Missing(image.Pt(16, 16), 0)

// Extent implements stage.ViewDrawer.
func (o *MapObject) Extent(at fixed.Vec) (fixed.Box, bool) {
	where := o.setting()
	return where.boxInWorld(fixed.Around(o.corners(where)...), at), true
}

// DrawableInView implements stage.ViewDrawer.
func (o *MapObject) DrawableInView(at fixed.Vec, lens *stage.ViewContext) stage.Drawable {
	if o.Shape < Text && !lens.ShowShapes {
		return stage.Drawable{}
	}
	where := o.setting()
	layer, corners := where.layer, where.toWorld(o.corners(where), at)
	figure := stage.Drawable{Box: fixed.Around(corners...), Tint: field.White, Order: int16(layer.Order)}
	if !lens.InView(figure.Box) {
		return figure
	}
	switch o.Shape {
	case Tile:
		figure.Tint, figure.Blend = layer.Tint, layer.Blend
		o.showTile(&figure, where, at, lens)
	case Text:
		figure.Picture = o.textPicture()
	default:
		figure.Tint, figure.Unlit, figure.Outline = layer.Color, true, &stage.Outline{Corners: corners, Open: o.Shape == Polyline}
		if o.Color != (field.Color{A: 255}) {
			figure.Tint = o.Color
		}
	}
	figure.Tint.A = uint8((o.Opacity*fixed.Num(layer.Tint.A) + fixed.Half).Floor())
	return figure
}

// textPicture draws the object's text, rotated. The picture has more pixels than the map's art, so that small letters can be read.
func (o *MapObject) textPicture() *art.Picture {
	const justify = 3 // Justified text is drawn left-aligned.
	box := fixed.Around(fixed.Vec{}, o.Size)
	width, height := box.Size().Floats()
	density := min(4, mostPixels/max(width, height, 1), 512/float64(max(o.FontSize, 1)))
	style := text.Style{
		Text: strings.Join(o.Text, "\n"), Size: float64(o.FontSize) * density, Color: o.Color, Underline: o.Underline, Strikeout: o.Strikeout,
		Wrap: o.Wrap, Align: text.Align(o.Across % justify), VerticalAlign: text.Align(o.Down),
	}
	if o.Bold {
		style.Font |= text.Bold
	}
	if o.Italic {
		style.Font |= text.Italic
	}
	upright := memos.Of(o.Scene()).made.get(recipe{text: style, size: box.Size()}, func() *art.Picture {
		return style.InBox(image.Pt(int(width*density), int(height*density)))
	})
	return o.turn(upright, box, tile.AsDrawn)
}

func (o *MapObject) showTile(figure *stage.Drawable, where *setting, at fixed.Vec, lens *stage.ViewContext) {
	frame, picture, flips := o.Index, missing, tile.AsDrawn
	if sheet := where.sheet(o.Tileset); sheet != nil {
		if frame = lens.AnimatedTile(where.framesOf(sheet, o.Index), o.Index); sheet.Tile(frame) != nil {
			picture = sheet.Tile(frame)
		}
	} else if number := o.Tile(); number >= 0 {
		picture = memos.Of(o.Scene()).made.get(recipe{look: where.look, tile: number}, func() *art.Picture {
			face, _ := where.look.Picture(tile.Of(number, tile.AsDrawn))
			return face
		})
	}
	picture = memos.Of(o.Scene()).made.tintable(picture, figure.Tint)
	if o.FlipDiagonal {
		flips = tile.MirrorTurn270
	}
	if o.FlipX {
		flips = flips.FlippedX()
	}
	if o.FlipY {
		flips = flips.FlippedY()
	}
	box := o.tileBox(where, frame)
	figure.Box = where.boxInWorld(fixed.Around(turned(new(box.Corners())[:], o.Rotation)...), at)
	if o.Rotation == 0 && !o.FlipDiagonal {
		figure.Picture, figure.FlipX, figure.FlipY = picture, o.FlipX, o.FlipY
		return
	}
	figure.Picture = o.turn(picture, box, flips)
}

// framesOf is what a tile plays: its own frames, or else its run among the map's Animated Tiles.
func (s *setting) framesOf(sheet *art.Sheet, index int) []art.Frame {
	if set, found := s.tileset(sheet.Name); found {
		return s.look.FramesOf(set, index)
	}
	return sheet.Tileset.Tiles[index].Frames
}

// mostPixels is the widest and tallest that a made picture gets.
const mostPixels = 2048

// turn draws a picture, stretched over a box and turned with the object, into the upright box round that.
func (o *MapObject) turn(from *art.Picture, box fixed.Box, flips tile.Turn) *art.Picture {
	if from == nil || o.Rotation == 0 && flips == tile.AsDrawn {
		return from
	}
	return memos.Of(o.Scene()).made.get(recipe{from: from, size: box.Size(), degrees: o.Rotation, flips: flips}, func() *art.Picture {
		source := flips.Fit(from.Size)
		width, height := box.Size().Floats()
		wide, tall := fixed.Around(turned(new(box.Corners())[:], o.Rotation)...).Size().Floats()
		if min(width, height) <= 0 {
			return nil
		}
		density := min(max(float64(source.X)/width, float64(source.Y)/height, 1), mostPixels/max(wide, tall))
		made := art.NewPicture(image.Pt(max(int(math.Round(wide*density)), 1), max(int(math.Round(tall*density)), 1)))
		cos, sin := fixed.Direction(o.Rotation).Floats()
		for y := range made.Size.Y {
			down := ((float64(y)+.5)/float64(made.Size.Y) - .5) * tall
			for x, row := 0, made.Row(y); x < len(row); x++ {
				across := ((float64(x)+.5)/float64(len(row)) - .5) * wide
				u, v := (across*cos+down*sin)/width+.5, (down*cos-across*sin)/height+.5
				if u >= 0 && u < 1 && v >= 0 && v < 1 {
					at := flips.Source(image.Pt(int(u*float64(source.X)), int(v*float64(source.Y))), from.Size)
					row[x] = from.Row(at.Y)[at.X]
				}
			}
		}
		return made
	})
}
