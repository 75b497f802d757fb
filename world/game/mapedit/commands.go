package mapedit

import (
	"errors"
	"fmt"
	"image"

	"tilewright/world/field"
	"tilewright/world/game/brush"
	"tilewright/world/game/line"
	"tilewright/world/play"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

var commandMembers = []*field.Member{
	field.Method("Paint(cell, tile, turn=AsDrawn, layer=None)", "Paints a cell as a player would; -1 erases. With no layer's name, the Smart Brush picks one. From outside a step, each edit is input for the next."),
	field.Method("PaintRect(x, y, w, h, tile, turn=AsDrawn, layer=None)", "Paints a box of cells."),
	field.Method("PaintFill(cell, tile, turn=AsDrawn, layer=None)", "Paints the cells joined to one."),
	field.Method("PaintLine(start, end, tile, layer=None)", "Lays a line along the row first."),
	field.Method("AddLayer()", "Adds a layer over the others, and returns its name."),
	field.Method("Layers", "The names of the layers that players can paint on."),
	field.Method("SetCollision(tile, type)", "Sets how a tile collides until play stops."),
	field.Method("CollisionOf(tile)", "How a tile collides on the map."),
	field.Method("CollisionTypes", "The types that the map's collision model has."),
	field.Method("Undo()", "Takes back the player's last edit, but for cells that others have changed since."),
	field.Method("Redo()", "Makes the player's last undone edit again."),
	field.Method("CanUndo", "Whether the player has an edit to undo."),
	field.Method("CanRedo", "Whether the player has an edit to redo."),
	field.Method("Open()", "Shows the editor to the player."),
	field.Method("Close()", "Hides it."),
	field.Method("IsOpen", "Whether the editor is showing on this machine. It cannot be called during a game step."),
}

// Paint paints one cell.
func (e *MapEditor) Paint(cell image.Point, number int, turn tile.Turn, layer *string) error {
	return e.PaintRect(cell.X, cell.Y, 1, 1, number, turn, layer)
}

// PaintRect paints a box of cells, as the Rectangle does.
func (e *MapEditor) PaintRect(x, y, w, h, number int, turn tile.Turn, layer *string) error {
	if w < 0 || h < 0 {
		return fmt.Errorf("a box cannot be %d×%d", w, h)
	}
	return e.paintOnDraft(number, turn, layer, func(p *brush.Brush, at brush.Pointer, shift image.Point) error {
		return p.PaintRect(at.Map, image.Rect(x, y, x+w, y+h).Add(shift), at.Erase)
	})
}

// PaintFill paints the cells joined to one, as Fill does.
func (e *MapEditor) PaintFill(cell image.Point, number int, turn tile.Turn, layer *string) error {
	return e.paintOnDraft(number, turn, layer, func(p *brush.Brush, at brush.Pointer, shift image.Point) error {
		at.At = at.Map.CellCenter(cell.Add(shift))
		return p.PaintFill(at)
	})
}

// PaintLine lays a line, as the Line tool does.
func (e *MapEditor) PaintLine(start, end image.Point, number int, layer *string) error {
	return e.paintOnDraft(number, tile.AsDrawn, layer, func(p *brush.Brush, at brush.Pointer, shift image.Point) error {
		return p.PaintLine(at, line.Drag{From: start.Add(shift), To: end.Add(shift)})
	})
}

// paintOnDraft paints on a draft with a tile, and sends the change. The tool must add shift to the game's cells to get
// the draft's, because the draft may have grown already.
func (e *MapEditor) paintOnDraft(number int, turn tile.Turn, name *string, tool func(p *brush.Brush, at brush.Pointer, shift image.Point) error) error {
	_, d, err := e.draft()
	if err != nil {
		return err
	}
	if err := tile.Check(number); err != nil {
		return err
	}
	p, at := brush.New(), brush.Pointer{Map: d.Map(), Erase: number == tile.None}
	p.Smart = name == nil
	if name != nil {
		if at.Map, err = d.editorCopy.layerNamed(*name); err != nil {
			return err
		}
	}
	p.FitTo(at.Map)
	p.SetTile(number)
	p.SetTurn(turn)
	if err := tool(p, at, d.editorCopy.Origin.Sub(e.Origin.Point)); err != nil {
		return err
	}
	return d.send(false)
}

func (e *MapEditor) layerNamed(name string) (*tilemap.Tilemap, error) {
	if e.LockedLayers.Has(name) {
		return nil, fmt.Errorf("%s is locked", name)
	}
	var layers []*tilemap.Tilemap
	for _, l := range e.layers() {
		layers = append(layers, l.Tilemap)
	}
	if m := field.Named(layers, name, func(m *tilemap.Tilemap) string { return m.Entity().Name() }); m != nil {
		return m, nil
	}
	return nil, field.Unknown("layer", name, e.Layers())
}

// Layers names the layers that players can paint on.
func (e *MapEditor) Layers() (names []string) {
	if e.TileMap() == nil {
		return nil
	}
	for _, l := range e.layers() {
		if e.isEditable(l.Tilemap) {
			names = append(names, l.Entity().Name())
		}
	}
	return names
}

// AddLayer adds a layer over the others, and gives its name.
func (e *MapEditor) AddLayer() (string, error) {
	_, d, err := e.draft()
	if err != nil {
		return "", err
	}
	m, err := d.Map().AddLayer()
	if err != nil {
		return "", err
	}
	err = d.send(false) // It may give the layer another name.
	return m.Entity().Name(), err
}

// SetCollision sets how a tile collides.
func (e *MapEditor) SetCollision(number int, kind Collision) error {
	g, err := e.game()
	if err != nil {
		return err
	}
	return e.submitEdit(g, edit{collisions: []collisionChange{{tile: number, now: kind}}})
}

// submitEdit sends all of an edit as one undo step, or none of it.
func (e *MapEditor) submitEdit(g *play.Game, d edit) error {
	if err := e.checkEdit(d); err != nil {
		return err
	}
	return e.submit(g, order{editOrder, e.newStroke(g), d}, d.cells())
}

// Undo takes back the player's last edit.
func (e *MapEditor) Undo() error { return e.submitUndo(undoOrder, top(e.history().done)) }

// Redo makes the player's last undone edit again.
func (e *MapEditor) Redo() error { return e.submitUndo(redoOrder, top(e.history().undone)) }

// submitUndo sends an undo or a redo. last is the step that it would reverse, which gives the order's cost.
func (e *MapEditor) submitUndo(kind orderKind, last step) error {
	g, err := e.game()
	if err != nil {
		return err
	}
	return e.submit(g, order{kind: kind}, last.cost())
}

func (e *MapEditor) history() history {
	if g, err := e.game(); err == nil {
		return e.Histories.of(e.player(g))
	}
	return history{}
}

// CanUndo says whether the player has an edit to undo.
func (e *MapEditor) CanUndo() bool { return len(e.history().done) > 0 }

// CanRedo says whether the player has an edit to redo.
func (e *MapEditor) CanRedo() bool { return len(e.history().undone) > 0 }

// locally runs work that concerns only one machine, such as saving. If a step asks for it, it runs after the step, and
// only on the machine of the player who controls the entity. A failure is then shown to that player as a Notice.
func (e *MapEditor) locally(work func() error) error {
	g, err := e.game()
	switch {
	case err != nil:
		return err
	case !g.Stepping():
		return work()
	case e.player(g) != g.LocalPlayer():
		return nil
	}
	return e.Scene().AfterStep(func() error {
		if err := work(); err != nil {
			e.Local().Notice = Notice{err.Error(), true}
		}
		return nil
	})
}

// Open shows the editor to the player.
func (e *MapEditor) Open() error {
	return e.locally(func() error { e.Local().Open = true; return nil })
}

// Close hides the editor.
func (e *MapEditor) Close() error {
	return e.locally(func() error { e.Local().Open = false; return nil })
}

// outsideStep returns an error during a step, so that an answer which differs between machines cannot affect play.
func (e *MapEditor) outsideStep() error {
	if g := play.Of(e.Scene()); g != nil && g.Stepping() {
		return errors.New("that cannot be read during a game step, because it differs between machines and in a replay")
	}
	return nil
}

// IsOpen says whether the editor shows on this machine.
func (e *MapEditor) IsOpen() (bool, error) {
	_, stopped := e.game()
	return stopped == nil && e.Local().Open, e.outsideStep()
}
