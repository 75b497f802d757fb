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

// face is a cell's picture, ready to draw: turned, sized for a level and tinted.
type face struct {
	cell   tile.Cell
	offset image.Point // from the cell's top left
	raster.SpanPicture
}

type facesKey struct {
	level  level // with a block of 1
	tint   art.Pixel
	washed bool
}

// faces makes each face when it is first needed. Workers share it.
type faces struct {
	facesKey
	used int
	// edition is the look's that the faces were made from.
	edition uint64
	// recent answers nearly every lookup without the lock.
	recent [1 << 13]atomic.Pointer[face]
	// dots holds, inverted so that 0 is unknown, each tile's colour when a cell is one pixel.
	dots *[1 << 16]atomic.Uint32

	lock  sync.Mutex
	all   map[tile.Cell]*face
	fades map[fade]*face
}

func (r *Renderer) facesFor(l level, of layer) *faces {
	l.block, l.spill = 1, 0
	key := facesKey{l, of.tint, of.washed}
	f := r.faces[key]
	if f == nil {
		f = &faces{facesKey: key, all: map[tile.Cell]*face{}, fades: map[fade]*face{}}
		if at := l.layout(); at.dotted() {
			f.dots = new([1 << 16]atomic.Uint32)
			f.dots[tile.Empty].Store(^art.Pixel(0))
		}
		r.faces[key] = f
	}
	f.used = r.frame
	f.forgetRetouched()
	return f
}

func (f *faces) slot(cell tile.Cell) *atomic.Pointer[face] {
	return &f.recent[(cell+cell>>16*0x9E3779B1>>19)%tile.Cell(len(f.recent))]
}

func (f *faces) of(cell tile.Cell) *face {
	slot := f.slot(cell)
	if known := slot.Load(); known != nil && known.cell == cell {
		return known
	}
	made := f.make(cell)
	slot.Store(made)
	return made
}

func (f *faces) make(cell tile.Cell) *face {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.all[cell] == nil {
		look := f.level.look
		picture, turn := look.Picture(cell)
		if f.washed {
			picture = picture.Washed()
		}
		box := f.level.scaled(look.Box(cell))
		picture = raster.Resized(raster.Turned(picture, turn), box.Size(), !look.Rectangular())
		f.all[cell] = &face{cell, box.Min, raster.FindSpans(raster.Tinted(picture, f.tint))}
	}
	return f.all[cell]
}

// dot is a cell's colour when it is one pixel.
func (f *faces) dot(cell tile.Cell) art.Pixel {
	if known := f.dots[uint16(cell)].Load(); known != 0 && cell.Storable() {
		return ^known
	}
	return f.newDot(cell)
}

func (f *faces) newDot(cell tile.Cell) art.Pixel {
	if !cell.Storable() {
		return f.of(cell).Pix[0]
	}
	inverted := max(^f.make(tile.Of(cell.Tile(), tile.AsDrawn)).Pix[0], 1) // Pure white loses one step of blue.
	f.dots[uint16(cell)].Store(inverted)
	return ^inverted
}

// overDots blends a row of one-pixel cells onto a row, which may be known to be empty.
func (f *faces) overDots(under []art.Pixel, cells []tile.Cell, empty bool) {
	under = under[:len(cells)]
	if slices.Equal(cells[1:], cells[:len(cells)-1]) {
		raster.OverAll(under, f.dot(cells[0])) // Fills and their previews are mostly such rows.
		return
	}
	dots := f.dots
	for x, cell := range cells { // No branch here depends on the map, but for tiles seen for the first time.
		dot := ^dots[uint16(cell)].Load()
		if dot == ^art.Pixel(0) || !cell.Storable() {
			dot = f.newDot(cell)
		}
		if !empty {
			dot = art.Over(dot, under[x])
		}
		under[x] = dot
	}
}

// fade is a cell's picture at an alpha.
type fade struct {
	cell  tile.Cell
	alpha uint8
}

func (f *faces) faded(cell tile.Cell, alpha uint8) *face {
	whole, key := f.of(cell), fade{cell, alpha}
	if alpha == 255 {
		return whole
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.fades[key] == nil {
		f.fades[key] = &face{cell, whole.offset, raster.FindSpans(raster.Tinted(whole.Picture, art.Premultiply(field.Color{R: 255, G: 255, B: 255, A: alpha})))}
	}
	return f.fades[key]
}

// forgetRetouched drops the faces of the tiles that have been drawn on since it last ran.
func (f *faces) forgetRetouched() {
	look := f.level.look
	if look.PixelVersion() == f.edition {
		return
	}
	for cell := range f.all {
		if !look.RepaintedSince(f.edition, cell) {
			continue
		}
		delete(f.all, cell)
		f.slot(cell).Store(nil)
		if f.dots != nil {
			f.dots[uint16(cell)].Store(0)
		}
	}
	maps.DeleteFunc(f.fades, func(key fade, _ *face) bool { return look.RepaintedSince(f.edition, key.cell) })
	f.edition = look.PixelVersion()
}
