package render

import (
	"image"
	"sync"
	"sync/atomic"

	"tilewright/gfx/raster"
	"tilewright/world/art"
	"tilewright/world/tile"
)

// face is a cell's picture, ready to draw: turned, sized for a level and tinted.
type face struct {
	cell   tile.Cell
	offset image.Point // from the cell's top left
	raster.Cutout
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
		if l.layout().reach == image.Rect(0, 0, 1, 1) && l.look.Boxy() {
			f.dots = new([1 << 16]atomic.Uint32)
			f.dots[tile.Empty].Store(^art.Pixel(0))
		}
		r.faces[key] = f
	}
	f.used = r.frame
	return f
}

func (f *faces) of(cell tile.Cell) *face {
	slot := &f.recent[(cell+cell>>16*0x9E3779B1>>19)%tile.Cell(len(f.recent))]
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
		picture, turn := look.Face(cell)
		if f.washed {
			picture = picture.Washed()
		}
		box := f.level.scaled(look.Box(cell))
		picture = raster.Resized(raster.Turned(picture, turn), box.Size(), !look.Boxy())
		f.all[cell] = &face{cell, box.Min, raster.Cut(raster.Tinted(picture, f.tint))}
	}
	return f.all[cell]
}

// overDots blends a row of one-pixel cells. On a map with no RPG Maker pieces, no branch depends on the cells.
func (f *faces) overDots(under []art.Pixel, cells []tile.Cell) {
	under, dots := under[:len(cells)], f.dots
	for x, cell := range cells {
		dot := dots[uint16(cell)].Load()
		if !cell.Whole() {
			dot = ^f.of(cell).Pix[0]
		} else if dot == 0 {
			dot = max(^f.make(tile.Of(cell.Tile(), tile.AsDrawn)).Pix[0], 1) // Pure white loses one step of blue.
			dots[uint16(cell)].Store(dot)
		}
		under[x] = raster.Over(^dot, under[x])
	}
}
