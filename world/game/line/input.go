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

// playerState is one player's use of a tool during play. ghost is the preview of the cells that it would build on.
type playerState struct {
	pointerState
	ghost []Cell
}

// pointerState is what a player's input has done so far. The ghost is worked out from it.
type pointerState struct {
	// drag covers only the cell under the mouse while nothing is being dragged.
	drag               Drag
	hovering, dragging bool
	// turn is how a line of a single cell is turned from pointing right.
	turn tile.Turn
}

// Kind implements field.Custom.
func (*playerState) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom, so that the state counts in the game's hash.
func (state *playerState) Encode(field.Context) field.Value {
	return field.ListOf(pairOf(state.drag.From), pairOf(state.drag.To), field.NumberOf(int(state.drag.First)), field.BoolOf(state.drag.Swapped),
		field.BoolOf(state.hovering), field.BoolOf(state.dragging), field.NumberOf(int(state.turn)), cellsValue(state.ghost))
}

// Decode implements field.Custom. Only the empty default is ever decoded.
func (*playerState) Decode(field.Value, field.Context) error { return nil }

func pairOf(p image.Point) field.Value { return field.ListOf(field.NumberOf(p.X), field.NumberOf(p.Y)) }

var cellKeys = []string{"Cell", "Way", "Fits", "Join"}

// toValue converts a cell to the data that events and hooks are given.
func (c Cell) toValue() field.Value {
	return field.Value{Shape: field.ObjectShape, Keys: cellKeys, Items: []field.Value{
		pairOf(c.Cell), pairOf(c.Way), field.BoolOf(c.Fits), field.TextOf(c.Join.Options()[c.Join]),
	}}
}

func cellsValue(cells []Cell) field.Value {
	items := make([]field.Value, len(cells))
	for i, c := range cells {
		items[i] = c.toValue()
	}
	return field.ListOf(items...)
}

// Cells returns the cells of the ghost. The slice must not be changed.
func (t *LineTool) Cells() []Cell { return t.Hand.ghost }

// Hover is the cell under the mouse. It is false while the tool does not have the mouse.
func (t *LineTool) Hover() (image.Point, bool) { return t.Hand.drag.To, t.Hand.hovering }

// IsDragging says whether a line is being dragged out.
func (t *LineTool) IsDragging() bool { return t.Hand.dragging }

// Way is the way that a single cell points.
func (t *LineTool) Way() image.Point { return t.Hand.turn.Apply(right) }

// SetWay sets the way that a single cell points.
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
			t.eachPlayer(func(state *playerState, _ bool) {
				if state.hovering {
					state.drag.From, state.drag.To, state.ghost = state.drag.From.Add(by), state.drag.To.Add(by), Shifted(state.ghost, by)
				}
			})
		})
	}
}

// handleInput applies one step of a player's input: hovering, dragging, rotating, removing belts and laying the line.
func (t *LineTool) handleInput(in *play.Input) error {
	m, p := t.Site().Map, t.Hand.pointerState
	if !t.inUse(in) || m == nil {
		return t.setPointer(pointerState{turn: p.turn})
	}
	pointer := pointerOn(m, in)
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
	cancelled := in.WentDown("Command")
	if t.TakesUp && !p.dragging && in.Down("Command") && (cancelled || hover.To != t.Hand.drag.To) {
		if err := t.takeUpAndRefund(hover.To); err != nil {
			return err
		}
	}
	released := p.dragging && !cancelled && !in.Down("Select")
	if released {
		if err := t.setPointer(p); err != nil {
			return err
		}
	}
	cells := t.Hand.ghost
	if cancelled || released {
		p.drag, p.dragging = hover, false
	}
	if err := t.setPointer(p); err != nil || !released {
		return err
	}
	return t.Lay(cells)
}

// setPointer stores a pointer state, works out its ghost and raises Dragging. The ghost can change while the pointer
// is still, as money changes and movers come and go.
func (t *LineTool) setPointer(p pointerState) (err error) {
	before := t.Hand
	if p != before.pointerState {
		scene.Touch(t)
		t.Hand.pointerState = p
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
		return scene.Raise(t, "Dragging", cellsValue(ghost))
	case before.dragging && !p.dragging:
		return scene.Raise(t, "Dragging", cellsValue(nil))
	}
	return nil
}

// playerStates holds the states of several players. The slice is copied before it is changed, since keyframes share it.
type playerStates []playerState

// Kind implements field.Custom.
func (*playerStates) Kind() field.Kind { return field.DataKind }

// Encode implements field.Custom.
func (state *playerStates) Encode(c field.Context) field.Value {
	list := field.ListOf()
	for i := range *state {
		list.Items = append(list.Items, (*state)[i].Encode(c))
	}
	return list
}

// Decode implements field.Custom. Only the empty default is ever decoded.
func (*playerStates) Decode(field.Value, field.Context) error { return nil }

// handleAllPlayers gives each player a drag of their own. Each player's state is swapped into the Hand field while
// their input is handled, so that event handlers see that player's drag.
func (t *LineTool) handleAllPlayers(g *play.Game) error {
	if owner := play.OwnerOf(t.Entity()); owner != 0 {
		return t.handleInput(g.InputFrom(owner))
	}
	err := t.handleInput(g.InputFrom(1))
	for i := 0; i+2 <= play.MaxPlayers && err == nil; i++ {
		in := g.InputFrom(i + 2)
		if !in.Present() && (i >= len(t.Others) || !t.Others[i].hovering) {
			continue
		}
		scene.Touch(t)
		t.Others = slices.Concat(t.Others, make(playerStates, max(i+1-len(t.Others), 0)))
		t.Hand, t.Others[i] = t.Others[i], t.Hand
		err = t.handleInput(in)
		t.Hand, t.Others[i] = t.Others[i], t.Hand
	}
	return err
}

// inUse says whether a player is using the tool. On a shared tool, a drag carries on even if another player picks a
// different tool.
func (t *LineTool) inUse(in *play.Input) bool {
	if t.Controllable || !t.Hand.dragging {
		return t.Controllable && in.Present()
	}
	return in.Present() && len(in.Players()) > 1 && play.OwnerOf(t.Entity()) == 0
}

// eachPlayer visits each player's state, and says which is the local player's.
func (t *LineTool) eachPlayer(visit func(state *playerState, local bool)) {
	local := stage.LocalPlayer(t.Scene())
	visit(&t.Hand, local == max(play.OwnerOf(t.Entity()), 1))
	for i := range t.Others {
		visit(&t.Others[i], local == i+2)
	}
}
