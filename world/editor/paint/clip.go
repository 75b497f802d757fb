package paint

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"tilewright/physics/grid"
	"tilewright/world/game/brush"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Clip is cells that were copied. Its cells never change, and it can be pasted after its scene is closed.
type Clip struct {
	// layers are lowest first.
	layers []clipLayer
	// layered is true if each layer is pasted on the map's matching layer, and not on the selected layer.
	layered bool
	// area is the shape of the copied cells, with its top left at (0, 0).
	area tile.Area
	// sides are the steps to the neighbors of the top left cell, which show whether it was on a shifted row or column.
	// A clip made from text has none.
	sides []image.Point
	// tilesets say what the tile numbers mean. A clip made from text has none.
	tilesets []sourceTileset
	// omitText is true if the selection was so large that making its text would keep the user waiting.
	omitText bool

	// sheared caches the result of laidAt for a row or column that is shifted the other way, and shear is the shift
	// that it was made with.
	sheared *Clip
	shear   image.Point
}

type clipLayer struct {
	ref brush.LayerRef
	tilemap.Region
}

// ClipOf is a grid of tiles as a clip. The grid must not change afterwards.
func ClipOf(cells *tile.Grid) *Clip {
	return &Clip{layers: []clipLayer{{Region: tilemap.Region{Cells: cells}}}, area: tile.Box(cells.Bounds())}
}

// Size is the clip's columns and rows.
func (c *Clip) Size() image.Point { return c.area.Bounds().Max }

// Slow says whether pasting may take long enough to need a progress bar.
func (c *Clip) Slow() bool { return c.Size().X*c.Size().Y*len(c.layers) > brush.SlowCells }

const maxTextCells = 1 << 20

// PlaceholderText is the text for a copy of a size that is too large to write out.
func PlaceholderText(size image.Point) string {
	return fmt.Sprintf("(%d×%d cells, too many for text: paste them in the editor that copied them)", size.X, size.Y)
}

// Text writes the clip's top tiles in the form of a layer's Tiles field. For a very large clip it returns
// PlaceholderText.
func (c *Clip) Text() string {
	size := c.Size()
	if c.omitText || size.X*size.Y > maxTextCells {
		return PlaceholderText(size)
	}
	var text strings.Builder
	top, row := make([]tile.Cell, size.X), make([]tile.Cell, size.X)
	for y := range size.Y {
		clear(top)
		for _, layer := range c.layers {
			layer.Cells.ReadRow(y, row)
			for x, cell := range row {
				top[x] = cmp.Or(cell, top[x])
			}
		}
		text.WriteString(tile.Tiles.Text(top) + "\n")
	}
	return text.String()
}

// matchingCell returns to, or the cell next to it, whichever is shifted as the clip's top left was. On a grid of
// another shape it returns to.
func (c *Clip) matchingCell(g grid.Geometry, to image.Point) image.Point {
	for _, cell := range []image.Point{to, to.Add(g.Period()).Sub(image.Pt(1, 1))} {
		if slices.Equal(g.Sides(cell), c.sides) {
			return cell
		}
	}
	return to
}

// laidAt prepares the clip for having its top left on a cell. On a staggered grid it may slide every other row, so
// that the shape on screen stays the same. It returns the clip to paste and the cell for that clip's (0, 0).
func (c *Clip) laidAt(g grid.Geometry, to image.Point) (*Clip, image.Point) {
	home, next := c.matchingCell(g, to), g.Period().Sub(image.Pt(1, 1))
	if home == to || c.Size().X*next.X+c.Size().Y*next.Y == 1 {
		return c, to
	}
	shear := grid.Stepped(g, to, grid.Step(g, home, home.Add(next))).Sub(to.Add(next))
	lead := image.Pt(max(-shear.X, 0), max(-shear.Y, 0))
	if c.sheared == nil || c.shear != shear {
		by, size := [2]image.Point{lead, lead.Add(shear)}, c.Size().Add(image.Pt(next.Y, next.X))
		lines := func(i int) tile.Area { return tile.Shifted(tile.Lines(c.area, g.Period(), next.Mul(i)), by[i]) }
		c.shear, c.sheared = shear, &Clip{area: tile.Evaluate(tile.Union(lines(0), lines(1)))}
		for _, p := range c.layers {
			c.sheared.layers = append(c.sheared.layers, clipLayer{p.ref, p.Sheared(g.Period(), size, by)})
		}
	}
	return c.sheared, to.Sub(lead)
}

// preview shows the clip with its top left on a cell. layers has the map's layer, or nil, for each of the clip's.
func (c *Clip) preview(m *tilemap.Tilemap, layers []*tilemap.Tilemap, to image.Point) *Preview {
	if c.Slow() {
		return &Preview{Map: m, Outline: c.area.Bounds().Add(to)}
	}
	laid, corner := c.laidAt(m.Geometry(), to)
	view, pad := &Preview{Map: m}, brush.Phase(m.Geometry(), corner)
	for i, layer := range slices.Backward(laid.layers) {
		view = &Preview{Map: cmp.Or(layers[i], m), Corner: corner.Sub(pad), Tiles: layer.Cells.Padded(pad), Above: view}
	}
	view.OutlinedArea = tile.Shifted(laid.area, corner)
	view.Locked = brush.CheckUnlocked(layers...) != nil
	return view
}

func (c *Clip) layerRefs() (refs []brush.LayerRef) {
	for _, layer := range c.layers {
		refs = append(refs, layer.ref)
	}
	return refs
}
