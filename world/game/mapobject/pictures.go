package mapobject

import (
	"tilewright/physics/fixed"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/stage/text"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// recipe is all that a made picture depends on.
type recipe struct {
	from    *art.Picture
	size    fixed.Vec
	degrees fixed.Num
	flips   tile.Turn
	text    text.Style
	look    *display.Appearance
	tile    int
	key     field.Color
	washed  bool
	weave   weave
}

// madePictures keeps turned pictures and texts. When the newer half is full, what was not asked for since it last was is dropped.
type madePictures struct {
	newer, older map[recipe]*art.Picture
	pixels       int
}

// tintable is a picture made ready for a tint.
func (m *madePictures) tintable(picture *art.Picture, tint field.Color) *art.Picture {
	if !art.Washes(tint) {
		return picture
	}
	return m.get(recipe{from: picture, washed: true}, picture.Washed)
}

func (m *madePictures) get(r recipe, draw func() *art.Picture) *art.Picture {
	const budget, overhead = 32 << 20, 256 // pixels
	picture, known := m.newer[r]
	if known {
		return picture
	}
	if picture, known = m.older[r]; !known {
		picture = draw()
	}
	if m.newer == nil || m.pixels > budget {
		m.newer, m.older, m.pixels = map[recipe]*art.Picture{}, m.newer, 0
	}
	m.newer[r], m.pixels = picture, m.pixels+overhead
	if picture != nil {
		m.pixels += len(picture.Pix)
	}
	return picture
}
