// Package paint holds the painting tools. They are state machines fed pointer and key
// events, so the editor, scripts and tests all drive the same ones.
package paint

import (
	"cmp"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/field"
	"tilewright/world/game/conveyor"
	"tilewright/world/game/line"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Tool is what the pointer does on a map.
type Tool uint8

// The tools. Select takes entities, and those from BoxSelect on take cells.
const (
	Select Tool = iota
	Brush
	Rectangle
	Fill
	Line
	Ellipse
	BoxSelect
	Wand
	SameTile
)

// Options implements field.Chooser.
func (Tool) Options() []string {
	return []string{"Select", "Brush", "Rectangle", "Fill", "Line", "Ellipse", "BoxSelect", "Wand", "SameTile"}
}

func (t Tool) String() string { return t.Options()[t] }

// Title is the tool's name in menus.
func (t Tool) Title() string { return field.Label(t.String()) }

// SelectsCells says whether the tool changes the selection, and not the map.
func (t Tool) SelectsCells() bool { return t >= BoxSelect }

// Pointer is the mouse over a map.
type Pointer struct {
	Map *tilemap.Tilemap
	// At is in world space.
	At fixed.Vec
	// Erase, with a tool that selects cells, adds to the selection.
	Erase bool
	// Subtract takes from the selection or, with Erase, keeps what both have.
	Subtract bool
	// Belts, if set, is the conveyor that the Line tool draws on Map.
	Belts *conveyor.Conveyor

	// cornered says that At has been moved from a corner into the cell whose top left that is.
	cornered bool
}

func (p Pointer) cell() image.Point { return p.Map.CellAt(p.At) }

// Settings change how the tools work.
type Settings struct {
	// Smart makes the tools pick each tile's layer, and erase the topmost tile.
	Smart bool
	Mode  Mode
	// Density is how many cells in a hundred Scatter paints.
	Density int
	// Seed decides Random's and Scatter's throws. It goes up after each use.
	Seed int
	// Size is how many cells across the Brush, the Line and an outline are, up to MaxSize.
	Size  int
	Round bool
	// Outline leaves the Rectangle and the Ellipse hollow.
	Outline bool
	// MirrorX paints again left to right of the axis, and MirrorY above to below.
	MirrorX, MirrorY bool
	// MirrorFlips flips the tiles of the mirror image.
	MirrorFlips bool
	// AllLayers takes stamps and selected cells from every layer that is visible and not locked.
	AllLayers bool
	// Corners makes the Brush paint a terrain on the corners of cells.
	Corners bool
}

// MaxSize is the largest Size.
const MaxSize = 64

const defaultDensity = 20

// Painter is the tool in hand and what it paints with.
type Painter struct {
	Settings

	tool Tool
	// erasing makes the Brush the Eraser.
	erasing bool
	// picked is the stamp as it was picked, and stamp the same after turn.
	picked, stamp stamps
	turn          tile.Turn
	geometry      grid.Geometry
	stampVersion  int
	terrain       string
	prefab        field.Path
	// weights are by tile, and never changed in place.
	weights map[int]float64
	// numbered is the map last painted, with the tilesets that the brush's numbers are counted in.
	numbered *tilemap.Tilemap
	tilesets []tilemap.Tileset

	selection *selection
	pasting   *pasting
	axis      axis

	drag    *drag
	floods  [4]flooded
	grounds grounds
	preview previewed
	// filled is how things stood just after the last fill.
	filled moment
	cast   cast
	bag    bag
	tip    tip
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
	// landed says that some of a stroke was inside the selection.
	landed bool
	how    Combine
	// carrying says that the drag began on the selection. carried is its cells, once they are needed.
	carrying bool
	carried  *floating
}

// NewPainter starts on the Brush with tile 0.
func NewPainter() *Painter {
	p := &Painter{Settings: Settings{Density: defaultDensity, Size: 1, MirrorFlips: true}, tool: Brush, geometry: grid.Square(fixed.Vec{X: fixed.One, Y: fixed.One})}
	p.SetTile(0)
	return p
}

// Tool is the tool in hand.
func (p *Painter) Tool() Tool { return p.tool }

// SetTool picks a tool, letting go of any drag or paste.
func (p *Painter) SetTool(tool Tool) {
	if tool != p.tool {
		p.cancelPaste()
		p.tool, p.drag = tool, nil
	}
	p.setErasing(false)
}

// Erasing says whether the Eraser is in hand. Its Pointer should have Erase set.
func (p *Painter) Erasing() bool { return p.erasing }

// TakeEraser takes up a Brush that erases by its Size, whatever the stamp, until a tool or a tile is picked.
func (p *Painter) TakeEraser() {
	p.SetTool(Brush)
	p.cancelPaste()
	p.setErasing(true)
}

func (p *Painter) setErasing(on bool) {
	if on != p.erasing {
		p.erasing, p.drag = on, nil
		p.SetTurn(p.turn)
	}
}

// Stamp is what the tools paint with, turned. Of several layers, it is the top tile in each cell.
func (p *Painter) Stamp() tile.Stamp { return p.stamp.Stamp }

// Picked is the stamp before it is turned.
func (p *Painter) Picked() tile.Stamp { return p.picked.Stamp }

// StampLayers is each layer's part of a stamp that was taken from several, turned, from the bottom up.
func (p *Painter) StampLayers() []tile.Stamp { return p.stamp.each() }

// SetStamp paints with a box of tiles, still turned as before. One with no tiles is ignored.
func (p *Painter) SetStamp(stamp tile.Stamp) { p.hold(stamps{sited: sited{Stamp: stamp}}) }

func (p *Painter) hold(picked stamps) {
	if firstTile(picked.Stamp) != tile.None {
		p.followNumbers()
		p.picked, p.terrain, p.prefab, p.erasing = picked, "", "", false
		p.SetTurn(p.turn)
	}
}

// followNumbers keeps the brush on its tiles when its map's tilesets are renumbered, and when that is undone.
func (p *Painter) followNumbers() {
	if p.numbered == nil || !p.numbered.Entity().Alive() {
		return
	}
	if now := p.numbered.Look().Tilesets; !slices.Equal(now, p.tilesets) {
		renumber := tilemap.Renumbering(p.tilesets, now)
		p.picked, p.weights, p.tilesets = p.picked.renumbered(renumber), renumberedWeights(p.weights, renumber), now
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
func (p *Painter) Tile() int { return firstTile(p.picked.Stamp) }

// SetTile paints with one tile, still turned as before.
func (p *Painter) SetTile(number int) { p.SetStamp(tile.Single(tile.Of(number, tile.AsDrawn))) }

// StepTile picks the next tile that the map has, or with -1 the one before, going round.
func (p *Painter) StepTile(m *tilemap.Tilemap, by int) {
	p.Suit(m)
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
	p.turn, p.stamp = turn, p.picked.turned(p.geometry, turn)
	if p.erasing {
		p.stamp = stamps{sited: sited{Stamp: tile.Single(tile.Of(p.Tile(), tile.AsDrawn))}}
	}
	p.stampVersion++
}

// Suit fits the brush to a map's cells: a stamp turns as they do, and hexagons' turns are no use on squares.
func (p *Painter) Suit(m *tilemap.Tilemap) {
	p.followNumbers()
	if p.numbered != m.Map() {
		p.numbered, p.tilesets = m.Map(), m.Look().Tilesets
	}
	if g := m.Geometry(); g != p.geometry {
		p.geometry = g
		if p.turn.Degrees()%90 != 0 && p.turn.Degrees()%grid.LeastTurn(g) != 0 {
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
	name, how := p.tool.Title(), cmp.Or(PrefabName(p.prefab), p.terrain, p.turn.Describe())
	if p.pasting != nil {
		return "Paste"
	} else if p.tool == Select || p.tool.SelectsCells() {
		return name
	} else if p.erasing {
		name, how = "Eraser", cmp.Or(PrefabName(p.prefab), p.terrain)
	}
	if p.Mode != Plain && !p.erasing {
		name = p.Mode.String() + " " + name
	}
	if p.Smart {
		name = "Smart " + name
	}
	if how != "" {
		name += " (" + how + ")"
	}
	return name
}
