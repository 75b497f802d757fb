package paint

import (
	"errors"
	"image"
	"slices"

	"tilewright/physics/fixed"
	"tilewright/physics/grid"
	"tilewright/world/game/brush"
	"tilewright/world/scene/history"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/relief"
)

// groundTool is what the Height and Ramp tools share. It changes each cell that the pointer passes, once in a drag.
type groundTool struct {
	cellTool
	label  string
	change func(at Pointer, path []image.Point) error

	step *history.Gesture
	// lift is that of the ground that was pressed. The drag stays at that height, or the pointer would slip to other
	// cells as the ground moves under it.
	lift fixed.Num
}

func (t *groundTool) press(at Pointer) (bool, error) {
	if !at.Map.CanHaveHeight() {
		return false, tilemap.ErrNoHeight
	}
	if err := brush.CheckUnlocked(at.Map.Map()); err != nil {
		return false, err
	}
	t.step, t.lift, t.last = at.Map.Scene().History.Begin(t.label), at.Lift, at.Cell()
	err := t.step.Add(func() error { return t.change(at, []image.Point{t.last}) })
	return err == nil, err
}

func (t *groundTool) move(at Pointer) error {
	at.At.Y += at.Lift - t.lift
	from, to := t.last, at.Cell()
	if to == from || !brush.InRange(from, to) {
		return nil
	}
	t.last = to
	return t.step.Add(func() error { return t.change(at, grid.Trace(at.Map.Geometry(), from, to)[1:]) })
}

func (t *groundTool) cancel() { t.step.Cancel() }

// outline previews the cells that the tool would change.
func (t *groundTool) outline(at Pointer, cells tile.Area) *Preview {
	return &Preview{Map: at.Map, OutlinedArea: cells, Erase: at.Erase, Locked: at.Map.Map().Locked}
}

// heightTool raises cells by a step, or lowers them.
type heightTool struct {
	groundTool
	// before is the map's heights when the drag began, which tell what cells it has changed.
	before relief.Heights
}

func newHeightTool(p *Painter) handler {
	t := &heightTool{groundTool: groundTool{cellTool: cellTool{Painter: p}, label: "Change Height"}}
	t.change = t.raise
	return t
}

func (t *heightTool) press(at Pointer) (bool, error) {
	t.before = at.Map.Map().Heights
	return t.groundTool.press(at)
}

// cellsFor returns the cells under the brush along a path. While cells are selected, it returns them all instead.
func (t *heightTool) cellsFor(at Pointer, path ...image.Point) tile.Area {
	if selected := t.Selected(at.Map); selected != nil {
		return selected
	}
	return t.CellsUnder(path)
}

func (t *heightTool) raise(at Pointer, path []image.Point) error {
	steps := 1
	if at.Erase {
		steps = -1
	}
	return at.Map.RaiseFrom(t.before, t.cellsFor(at, path...), steps)
}

func (t *heightTool) preview(at Pointer) *Preview { return t.outline(at, t.cellsFor(at, t.last)) }

// rampTool makes cells ramps, or flat again.
type rampTool struct{ groundTool }

func newRampTool(p *Painter) handler {
	t := &rampTool{groundTool{cellTool: cellTool{Painter: p}, label: "Set Ramp"}}
	t.change = t.slope
	return t
}

var errNothingHigher = errors.New("a ramp needs higher ground beside it: click the cell at the foot of a cliff")

// slope makes each cell a ramp up to its likeliest neighbor. A click on a ramp turns it to the next.
func (t *rampTool) slope(at Pointer, path []image.Point) error {
	for _, cell := range path {
		ramps, was, next := at.Map.RampsUp(cell), at.Map.RampAt(cell), relief.Flat
		switch {
		case !tile.Has(brush.Whole(at.Map), cell):
			continue
		case at.Erase:
		case t.dragging && (was != relief.Flat || ramps == nil):
			continue
		case ramps == nil:
			return errNothingHigher
		default:
			next = ramps[(slices.Index(ramps, was)+1)%len(ramps)]
		}
		if err := at.Map.SetRampAt(cell, next); err != nil {
			return err
		}
	}
	return nil
}

func (t *rampTool) preview(at Pointer) *Preview { return t.outline(at, tile.Box(grid.One(t.last))) }
