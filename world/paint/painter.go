// Package paint holds the painting tools. They are state machines fed pointer and key
// events, so the editor, scripts and tests all drive the same ones.
package paint

import (
	"cmp"
	"image"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/conveyor"
	"tilewright/world/line"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Tool is what the pointer does on a map.
type Tool uint8

// The tools, in the palette's order. Select paints nothing.
const (
	Select Tool = iota
	Brush
	Rectangle
	Fill
	Line
)

// Options implements field.Chooser.
func (Tool) Options() []string { return []string{"Select", "Brush", "Rectangle", "Fill", "Line"} }

func (t Tool) String() string { return t.Options()[t] }

// Pointer is the mouse over a map.
type Pointer struct {
	Map *tilemap.Tilemap
	// At is in world space.
	At    fixed.Vec
	Erase bool
	// Belts, if set, is the conveyor that the Line tool draws on Map.
	Belts *conveyor.Conveyor
}

func (p Pointer) cell() image.Point { return p.Map.CellAt(p.At) }

// Painter is the tool in hand and what it paints with.
type Painter struct {
	// Smart makes the tools pick each tile's layer, and erase the topmost tile.
	Smart bool

	tool Tool
	// picked is the stamp as it was picked, and stamp the same after turn.
	picked, stamp tile.Stamp
	// pickedAt and stampAt are the cells at their top left.
	pickedAt, stampAt image.Point
	turn              tile.Turn
	geometry          grid.Geometry
	stampVersion      int
	terrain           string

	selection *selection

	drag    *drag
	flood   flooded
	grounds grounds
	preview previewed
	// filled is how things stood just after the last fill.
	filled ghostKey
	ghost  ghosted
	cast   cast
}

// drag is a press that has not been let go.
type drag struct {
	layer       *tilemap.Tilemap
	start, last image.Point
	grabbing    bool
	stroke      *scene.Gesture
	line        line.Drag
	// erased is where the Smart Brush has taken a tile.
	erased *cellSet
	// moved says that the pointer has left the first cell.
	moved bool
}

// NewPainter starts on the Brush with tile 0.
func NewPainter() *Painter {
	p := &Painter{tool: Brush, geometry: grid.Square(fixed.Vec{X: fixed.One, Y: fixed.One})}
	p.SetTile(0)
	return p
}

// Tool is the tool in hand.
func (p *Painter) Tool() Tool { return p.tool }

// SetTool picks a tool, letting go of any drag.
func (p *Painter) SetTool(tool Tool) {
	if tool != p.tool {
		p.tool, p.drag = tool, nil
	}
}

// Stamp is what the tools paint with, turned.
func (p *Painter) Stamp() tile.Stamp { return p.stamp }

// Picked is the stamp before it is turned.
func (p *Painter) Picked() tile.Stamp { return p.picked }

// SetStamp paints with a box of tiles, still turned as before. One with no tiles is ignored.
func (p *Painter) SetStamp(stamp tile.Stamp) {
	if firstTile(stamp) != tile.None {
		p.picked, p.pickedAt, p.terrain = stamp, image.Point{}, ""
		p.SetTurn(p.turn)
	}
}

func firstTile(stamp tile.Stamp) int {
	for _, cell := range stamp.Cells {
		if cell != tile.Empty {
			return cell.Tile()
		}
	}
	return tile.None
}

// Tile is the brush's tile: a stamp's first.
func (p *Painter) Tile() int { return firstTile(p.picked) }

// SetTile paints with one tile, still turned as before.
func (p *Painter) SetTile(number int) { p.SetStamp(tile.Single(tile.Of(number, tile.AsDrawn))) }

// StepTile picks the next tile that the map has, or with -1 the one before, going round.
func (p *Painter) StepTile(m *tilemap.Tilemap, by int) {
	var numbers []int
	place := 0
	for _, set := range m.Look().Tilesets {
		for i := range min(set.Count, tile.Count-set.First) {
			if set.First+i == p.Tile() {
				place = len(numbers) + by
			}
			if set.Sheet == nil || set.Sheet.Err != nil || set.Sheet.Tiles[i] != nil || set.First+i == p.Tile() {
				numbers = append(numbers, set.First+i)
			}
		}
	}
	p.SetTile(numbers[(place%len(numbers)+len(numbers))%len(numbers)])
}

// Turn is how the brush is turned.
func (p *Painter) Turn() tile.Turn { return p.turn }

// SetTurn turns the brush, a stamp as a whole.
func (p *Painter) SetTurn(turn tile.Turn) {
	turned := sited{p.picked, p.pickedAt}.moved(p.geometry, p.pickedAt, turn)
	p.turn, p.stamp, p.stampAt = turn, turned.Stamp, turned.corner
	p.stampVersion++
}

func (p *Painter) site() sited { return sited{p.stamp, p.stampAt} }

// Suit fits the brush to a map's cells: a stamp turns as they do, and hexagons' turns are no use on squares.
func (p *Painter) Suit(m *tilemap.Tilemap) {
	if g := m.Geometry(); g != p.geometry {
		if p.geometry = g; p.turn.Degrees()%90 != 0 && p.turn.Degrees()%grid.LeastTurn(g) != 0 {
			p.turn = tile.AsDrawn
		}
		p.SetTurn(p.turn)
	}
}

// Rotate turns the brush clockwise, or back: a quarter, or on hexagons a sixth. While a line is dragged out, it swaps the corner.
func (p *Painter) Rotate(back bool) {
	switch least, degrees := grid.LeastTurn(p.geometry), p.turn.Degrees(); {
	case p.tool == Line && p.drag != nil && p.drag.line.Swap():
	case back:
		p.SetTurn(tile.TurnOf(p.turn.Mirrored(), (degrees+359)/least*least))
	default:
		p.SetTurn(tile.TurnOf(p.turn.Mirrored(), (degrees/least+1)*least))
	}
}

// Flip flips the brush left to right, or upside down.
func (p *Painter) Flip(upsideDown bool) {
	if upsideDown {
		p.SetTurn(p.turn.FlippedY())
	} else {
		p.SetTurn(p.turn.FlippedX())
	}
}

// Hint names the tool and how the brush is turned, as in "Brush (turned 90°)".
func (p *Painter) Hint() string {
	name, how := p.tool.String(), cmp.Or(p.terrain, p.turn.Describe())
	if p.tool == Select {
		return name
	}
	if p.Smart {
		name = "Smart " + name
	}
	if how != "" {
		name += " (" + how + ")"
	}
	return name
}

// Pick takes up the tile under the pointer, with its turn. An empty cell changes nothing.
func (p *Painter) Pick(at Pointer) {
	layer, cell := p.sighted(at)
	p.take(layer, grid.One(cell))
}

func (p *Painter) take(m *tilemap.Tilemap, cells image.Rectangle) {
	cells = cells.Intersect(m.Cells().Bounds())
	stamp := m.Cells().Cut(cells)
	if firstTile(stamp) == tile.None {
		return
	}
	if p.turn = tile.AsDrawn; len(stamp.Cells) == 1 {
		p.turn, stamp = stamp.Cells[0].Turn(), tile.Single(tile.Of(stamp.Cells[0].Tile(), tile.AsDrawn))
	}
	p.Suit(m)
	p.picked, p.pickedAt, p.terrain = stamp, cells.Min, ""
	p.SetTurn(p.turn)
}
