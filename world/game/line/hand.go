package line

import (
	"image"
	"slices"

	"tilewright/world/field"
	"tilewright/world/play"
	"tilewright/world/scene"
	"tilewright/world/stage"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// hand is a Line Tool's play state.
type hand struct {
	pose
	ghost []Cell
}

type pose struct {
	// drag is on the cell under the mouse while nothing is dragged.
	drag               Drag
	hovering, dragging bool
	// turn is how a single cell is turned from pointing right.
	turn tile.Turn
}

// Kind implements field.Custom.
func (*hand) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom, so that it counts in the game's hash.
func (h *hand) Encode(field.Context) field.Value {
	return field.ListOf(pairOf(h.drag.From), pairOf(h.drag.To), field.NumberOf(int(h.drag.First)), field.BoolOf(h.drag.Swapped),
		field.BoolOf(h.hovering), field.BoolOf(h.dragging), field.NumberOf(int(h.turn)), valueOf(h.ghost))
}

// Decode implements field.Custom. Only the default, with nothing in hand, is ever read.
func (*hand) Decode(field.Value, field.Context) error { return nil }

func pairOf(p image.Point) field.Value { return field.ListOf(field.NumberOf(p.X), field.NumberOf(p.Y)) }

var cellKeys = []string{"Cell", "Way", "Fits", "Join"}

func (c Cell) value() field.Value {
	return field.Value{Shape: field.ObjectShape, Keys: cellKeys, Items: []field.Value{
		pairOf(c.Cell), pairOf(c.Way), field.BoolOf(c.Fits), field.TextOf(c.Join.Options()[c.Join]),
	}}
}

func valueOf(cells []Cell) field.Value {
	items := make([]field.Value, len(cells))
	for i, c := range cells {
		items[i] = c.value()
	}
	return field.ListOf(items...)
}

// Cells is the ghost. The slice must not be changed.
func (t *LineTool) Cells() []Cell { return t.Hand.ghost }

// Hover is the cell under the mouse, while the tool has that.
func (t *LineTool) Hover() (image.Point, bool) { return t.Hand.drag.To, t.Hand.hovering }

// IsDragging says whether a line is being dragged out.
func (t *LineTool) IsDragging() bool { return t.Hand.dragging }

// Way is the way that a single cell points.
func (t *LineTool) Way() image.Point { return t.Hand.turn.Apply(right) }

// SetWay points a single cell.
func (t *LineTool) SetWay(way image.Point) error {
	err := checkWay(way)
	if err == nil {
		scene.Modify(t, func() { t.Hand.turn = tile.Pointing(way) })
	}
	return err
}

// ShiftCells implements tilemap.CellShifter.
func (t *LineTool) ShiftCells(grown *tilemap.Tilemap, by image.Point) {
	if m := t.Site().Map; m != nil && m.Map() == grown && (t.Hand.hovering || len(t.Others) > 0) {
		scene.Modify(t, func() {
			t.Others = slices.Clone(t.Others)
			t.eachHand(func(h *hand, _ bool) {
				if h.hovering {
					h.drag.From, h.drag.To, h.ghost = h.drag.From.Add(by), h.drag.To.Add(by), Shifted(h.ghost, by)
				}
			})
		})
	}
}

// follow does what the player does in one step.
func (t *LineTool) follow(in *play.Input) error {
	m, p := t.Site().Map, t.Hand.pose
	if !t.inUse(in) || m == nil {
		return t.show(pose{turn: p.turn})
	}
	pointer := in.Pointer().Sub(stage.ParallaxOffsetFor(in.Player(), m.Entity()))
	hover := Begin(m.CellAt(pointer))
	p.hovering, p.dragging = true, p.dragging && !in.Interrupted()
	if p.dragging {
		p.drag.Move(m, pointer)
	} else {
		p.drag, p.dragging = hover, in.WentDown("Select")
	}
	if in.WentDown("Rotate") && !p.drag.Swap() {
		p.turn = p.turn.Turned()
	}
	dropped := in.WentDown("Command")
	if t.TakesUp && !p.dragging && in.Down("Command") && (dropped || hover.To != t.Hand.drag.To) {
		if err := t.sell(hover.To); err != nil {
			return err
		}
	}
	letGo := p.dragging && !dropped && !in.Down("Select")
	if letGo {
		if err := t.show(p); err != nil {
			return err
		}
	}
	cells := t.Hand.ghost
	if dropped || letGo {
		p.drag, p.dragging = hover, false
	}
	if err := t.show(p); err != nil || !letGo {
		return err
	}
	return t.Lay(cells)
}

// show takes a pose and works out its ghost, which changes too as money does and movers come and go.
func (t *LineTool) show(p pose) (err error) {
	before := t.Hand
	if p != before.pose {
		scene.Touch(t)
		t.Hand.pose = p
	}
	var ghost []Cell
	if p.hovering {
		if ghost, err = t.plan(p.drag); err != nil {
			return err
		}
	}
	changed := !slices.Equal(ghost, before.ghost)
	if changed {
		scene.Touch(t)
		t.Hand.ghost = ghost
	}
	switch {
	case p.dragging && (changed || !before.dragging):
		return scene.Raise(t, "Dragging", valueOf(ghost))
	case before.dragging && !p.dragging:
		return scene.Raise(t, "Dragging", valueOf(nil))
	}
	return nil
}
