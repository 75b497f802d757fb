package render

import (
	"image"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"tilewright/gfx/raster"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/tile"
)

// tileImage is a cell's picture, ready to draw: turned, scaled for a level and tinted.
type tileImage struct {
	cell   tile.Cell
	offset image.Point // From the top left of the cell.
	raster.SpanPicture
}

type tileCacheKey struct {
	level        level // Its block is always 1, since tiles are drawn before they are averaged.
	tint         art.Pixel
	mixWithWhite bool
}

// tileCache holds the tile images for one level and tint, and makes each when it is first needed. Several workers may
// use it at once.
type tileCache struct {
	tileCacheKey
	lastUsed int
	// pixelVersion is the version of the tiles' pixels that the images were made from.
	pixelVersion uint64
	// recent is a small hash table that answers nearly every lookup without taking the lock.
	recent [1 << 13]atomic.Pointer[tileImage]
	// colors has each tile's color at levels where a cell is one pixel. The bits are inverted, so that zero means
	// unknown.
	colors *[1 << 16]atomic.Uint32

	lock        sync.Mutex
	all         map[tile.Cell]*tileImage
	fadedImages map[fadedKey]*tileImage
	slopes      map[slopeKey]*tileImage
	walls       map[wallKey]*tileImage
}

func (r *Renderer) tileCacheFor(l level, source layer) *tileCache {
	l.block, l.overhang, l.rise = 1, 0, 0
	key := tileCacheKey{l, source.tint, source.mixWithWhite}
	c := r.tileCaches[key]
	if c == nil {
		c = &tileCache{tileCacheKey: key, all: map[tile.Cell]*tileImage{}, fadedImages: map[fadedKey]*tileImage{}}
		c.slopes, c.walls = map[slopeKey]*tileImage{}, map[wallKey]*tileImage{}
		if new(l.layout()).hasPixelCells() {
			c.colors = new([1 << 16]atomic.Uint32)
			c.colors[tile.Empty].Store(^art.Pixel(0))
		}
		r.tileCaches[key] = c
	}
	c.lastUsed = r.frame
	c.forgetRepainted()
	return c
}

// slot returns a cell's place in recent.
func (c *tileCache) slot(cell tile.Cell) *atomic.Pointer[tileImage] {
	return &c.recent[(cell+cell>>16*0x9E3779B1>>19)%tile.Cell(len(c.recent))]
}

// get returns a cell's image.
func (c *tileCache) get(cell tile.Cell) *tileImage {
	slot := c.slot(cell)
	if known := slot.Load(); known != nil && known.cell == cell {
		return known
	}
	made := c.load(cell)
	slot.Store(made)
	return made
}

// load is the slow path of get. It takes the lock, and makes the image if nobody has yet.
func (c *tileCache) load(cell tile.Cell) *tileImage {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.all[cell] == nil {
		appearance := c.level.appearance
		picture, turn := appearance.Picture(cell)
		if c.mixWithWhite {
			picture = picture.MixedWithWhite()
		}
		box := c.level.scaled(appearance.Box(cell))
		picture = raster.Resized(raster.Turned(picture, turn), box.Size(), !appearance.Rectangular())
		c.all[cell] = &tileImage{cell, box.Min, raster.FindSpans(raster.Tinted(picture, c.tint))}
	}
	return c.all[cell]
}

// color returns a cell's color at a level where the cell is one pixel.
func (c *tileCache) color(cell tile.Cell) art.Pixel {
	if known := c.colors[uint16(cell)].Load(); known != 0 && cell.Storable() {
		return ^known
	}
	return c.loadColor(cell)
}

func (c *tileCache) loadColor(cell tile.Cell) art.Pixel {
	if !cell.Storable() {
		return c.get(cell).Pix[0]
	}
	inverted := max(^c.load(tile.Of(cell.Tile(), tile.AsDrawn)).Pix[0], 1) // Zero means unknown, so pure white loses one step of blue.
	c.colors[uint16(cell)].Store(inverted)
	return ^inverted
}

// blendColors blends a row of one-pixel cells over a row of pixels. empty says that those pixels are all transparent,
// so that nothing needs blending.
func (c *tileCache) blendColors(under []art.Pixel, cells []tile.Cell, empty bool) {
	under = under[:len(cells)]
	if slices.Equal(cells[1:], cells[:len(cells)-1]) {
		raster.OverAll(under, c.color(cells[0])) // Most rows of a fill or its preview hold only one tile.
		return
	}
	colors := c.colors
	for x, cell := range cells { // Apart from tiles seen for the first time, no branch here depends on the map's contents.
		color := ^colors[uint16(cell)].Load()
		if color == ^art.Pixel(0) || !cell.Storable() {
			color = c.loadColor(cell)
		}
		if !empty {
			color = art.Over(color, under[x])
		}
		under[x] = color
	}
}

type fadedKey struct {
	cell  tile.Cell
	alpha uint8
}

// faded returns a cell's image at an opacity, for a stacked tile.
func (c *tileCache) faded(cell tile.Cell, alpha uint8) *tileImage {
	whole, key := c.get(cell), fadedKey{cell, alpha}
	if alpha == 255 {
		return whole
	}
	return madeOnce(c, c.fadedImages, key, func() *tileImage {
		return &tileImage{cell, whole.offset, raster.FindSpans(raster.Tinted(whole.Picture, art.Premultiply(field.Color{R: 255, G: 255, B: 255, A: alpha})))}
	})
}

// forgetRepainted drops the images of the tiles whose pixels were edited since the last call.
func (c *tileCache) forgetRepainted() {
	appearance := c.level.appearance
	if appearance.PixelVersion() == c.pixelVersion {
		return
	}
	for cell := range c.all {
		if !appearance.RepaintedSince(c.pixelVersion, cell) {
			continue
		}
		delete(c.all, cell)
		c.slot(cell).Store(nil)
		if c.colors != nil {
			c.colors[uint16(cell)].Store(0)
		}
	}
	maps.DeleteFunc(c.fadedImages, func(key fadedKey, _ *tileImage) bool { return appearance.RepaintedSince(c.pixelVersion, key.cell) })
	clear(c.slopes)
	clear(c.walls)
	c.pixelVersion = appearance.PixelVersion()
}
