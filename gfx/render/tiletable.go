package render

import (
	"image"
	"math/bits"

	"tilewright/gfx"
	"tilewright/world/art"
	"tilewright/world/tile"
	"tilewright/world/tilemap/display"
)

// tileTable numbers the pictures that the cellWindows of one appearance have shown. An animation's frames have numbers in a row.
// The numbers are the same at every level, so zooming leaves the cells as they are.
type tileTable struct {
	appearance *display.Appearance
	// pictures says what each number shows. Number 0 shows nothing.
	pictures []numberedTile
	byTint   map[tileTint]*tileNumbers
	// textures has the pictures at each size of cell that they have been drawn at.
	textures map[image.Point]*tileTexture
	lastUsed int
}

// tileTint is what a layer does to its tiles' colors.
type tileTint struct {
	tint         art.Pixel
	mixWithWhite bool
}

type numberedTile struct {
	cell tile.Cell
	tileTint
}

// tileNumbers gives the texel that stands for each cell in one tint, in the form of gfx.TileLookup's Cells.
type tileNumbers struct {
	table *tileTable
	tileTint
	// plain is indexed by the cells that have no turn or piece, which most are. It has 0 for those not yet seen.
	plain  [1 << 16]art.Pixel
	others map[tile.Cell]art.Pixel
}

type tileTexture struct {
	*gfx.Texture
	// filled counts the pictures that are in it, which are of some version of the tiles' pixels.
	filled       int
	pixelVersion uint64
}

func (r *Renderer) tileTableOf(appearance *display.Appearance) *tileTable {
	if r.tileTables[appearance] == nil {
		r.tileTables[appearance] = &tileTable{
			appearance: appearance, pictures: make([]numberedTile, 1), byTint: map[tileTint]*tileNumbers{}, textures: map[image.Point]*tileTexture{},
		}
	}
	return r.tileTables[appearance]
}

// freeTileTable drops a table, and the windows whose numbers are from it.
func (r *Renderer) freeTileTable(table *tileTable) {
	for _, texture := range table.textures {
		r.store.Free(texture.Texture)
	}
	for key, w := range r.cellWindows {
		if w.tiles == table {
			r.freeCellWindow(key)
		}
	}
	delete(r.tileTables, table.appearance)
}

// isWasteful reports whether a table has gathered many tints, as it does while a layer fades.
func (t *tileTable) isWasteful() bool { return len(t.byTint) > 4*gfx.MaxLookupLayers }

func (t *tileTable) numbersFor(l *layer) *tileNumbers {
	tint := tileTint{l.tint, l.mixWithWhite}
	if t.byTint[tint] == nil {
		t.byTint[tint] = &tileNumbers{table: t, tileTint: tint, others: map[tile.Cell]art.Pixel{}}
	}
	return t.byTint[tint]
}

func (n *tileNumbers) convert(texels []art.Pixel, cells []tile.Cell) {
	texels = texels[:len(cells)]
	for i, cell := range cells {
		texels[i] = n.plain[uint16(cell)]
		if cell > 0xFFFF || texels[i] == 0 && cell != tile.Empty {
			texels[i] = n.find(cell)
		}
	}
}

func (n *tileNumbers) find(cell tile.Cell) art.Pixel {
	if known, found := n.others[cell]; found {
		return known
	}
	timing, frames := n.table.appearance.AnimationOf(cell)
	texel := art.Pixel(timing+1)<<24 | art.Pixel(len(n.table.pictures))
	for _, frame := range frames {
		n.table.pictures = append(n.table.pictures, numberedTile{frame, n.tileTint})
	}
	if cell > 0xFFFF {
		n.others[cell] = texel
	} else {
		n.plain[cell] = texel
	}
	return texel
}

// picturesAcross is how many pictures of a size go in a row of a texture. It is a power of two.
func picturesAcross(cell image.Point) int { return 1 << bits.Len(uint(maxTextureSide/4/cell.X)) }

// tooMany reports whether the pictures would not fit in a texture at a size.
func (t *tileTable) tooMany(cell image.Point) bool {
	return cell.X > maxTextureSide || len(t.pictures) > picturesAcross(cell)*(maxTextureSide/cell.Y)
}

// picturesOf returns the texture that has a table's pictures at a level, and first adds any that it lacks.
func (r *Renderer) picturesOf(t *tileTable, l level) *gfx.Texture {
	across, texture := picturesAcross(l.cell), t.textures[l.cell]
	rows := (len(t.pictures) + across - 1) / across
	if texture == nil || texture.Size.Y < rows*l.cell.Y {
		if texture != nil {
			r.scratch.outgrown = append(r.scratch.outgrown, texture.Texture)
		}
		size := image.Pt(across*l.cell.X, min(2*rows, maxTextureSide/l.cell.Y)*l.cell.Y)
		texture = &tileTexture{Texture: &gfx.Texture{Name: "Tiles", Size: size, Pages: true}}
		t.textures[l.cell] = texture
	}
	if version := t.appearance.PixelVersion(); version != texture.pixelVersion {
		texture.filled, texture.pixelVersion = 0, version
	}
	for ; texture.filled < len(t.pictures); texture.filled++ {
		shown, picture := t.pictures[texture.filled], resize(&r.scratch.cells, l.cell)
		picture.Fill(0)
		if shown.cell != tile.Empty {
			drawn := r.tileCacheFor(l, layer{tint: shown.tint, mixWithWhite: shown.mixWithWhite}).get(shown.cell)
			drawn.Draw(picture, drawn.offset.X, drawn.offset.Y)
		}
		r.store.Upload(gfx.Location{Texture: texture.Texture, At: image.Pt(texture.filled%across*l.cell.X, texture.filled/across*l.cell.Y)}, picture)
	}
	return texture.Texture
}
