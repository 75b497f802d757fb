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

// Clip is cells that were copied. It never changes, and outlives its scene.
type Clip struct {
	// layers are from the bottom up.
	layers []clipLayer
	// layered says that each part goes on a layer like its own, and not on the one in hand.
	layered bool
	// area has its top left at (0, 0).
	area tile.Area
	// sides are the top left cell's, which say whether it is on a shifted line. Text has none.
	sides []image.Point
	// tilesets say what the numbers mean. Text has none.
	tilesets []sourceTileset
	// omitText says that the selection was too slow to copy for its text to be waited for.
	omitText bool

	// sheared is the clip as it lies when its top left is on the other kind of line, and shear is how that was made.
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

// Text is the clip's top tiles in the form of a layer's Tiles. After a SlowSelection, or past a million cells, it is a StandIn.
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

// matchingCell is a cell of a grid that lies as the clip's top left did. On another shape, columns and rows stay as they are.
func (c *Clip) matchingCell(g grid.Geometry, to image.Point) image.Point {
	for _, cell := range []image.Point{to, to.Add(g.Period()).Sub(image.Pt(1, 1))} {
		if slices.Equal(g.Sides(cell), c.sides) {
			return cell
		}
	}
	return to
}

// laidAt is the clip in the same shape on screen with its top left on a cell, and the cell at its (0, 0).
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

// preview shows the clip's parts on some layers, which may be nil, with its top left on a cell.
func (c *Clip) preview(m *tilemap.Tilemap, layers []*tilemap.Tilemap, to image.Point) *Preview {
	if c.Slow() {
		return &Preview{Map: m, Outline: c.area.Bounds().Add(to)}
	}
	laid, corner := c.laidAt(m.Geometry(), to)
	view, pad := &Preview{Map: m}, brush.Phase(m.Geometry(), corner)
	for i, layer := range slices.Backward(laid.layers) {
		view = &Preview{Map: cmp.Or(layers[i], m), Corner: corner.Sub(pad), Tiles: layer.Cells.Padded(pad), Above: view}
	}
	view.OutlinedArea, view.Locked = tile.Shifted(laid.area, corner), brush.CheckUnlocked(layers...) != nil
	return view
}

func (c *Clip) layerRefs() (places []brush.LayerRef) {
	for _, layer := range c.layers {
		places = append(places, layer.ref)
	}
	return places
}
