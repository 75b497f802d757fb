package worldtest

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tilewright/world/art"
	"tilewright/world/editor"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

// Board is a scene with one map, Level, to stand things on.
type Board struct {
	*editor.Editor
	Map *tilemap.Tilemap
	T   testing.TB
}

// Shapes gives the Tilemap fields of each kind of grid, by name.
var Shapes = map[string]string{
	"square":    `"Shape": "Square"`,
	"isometric": `"Shape": "Isometric"`,
	"hex":       `"Shape": "Hex"`,
	"flat hex":  `"Shape": "Hex", "StaggerAxis": "Columns", "StaggerIndex": "Even"`,
	"staggered": `"Shape": "Staggered"`,
}

// NewBoard opens a map with some fields, and rows of tiles with spaces between. Tile 1 is a wall under both collision models.
func NewBoard(t testing.TB, fields, rows string) Board {
	t.Helper()
	dir := t.TempDir()
	Image(t, dir, "tiles.png", 32, 16)
	ed := OpenIn(t, dir, fmt.Sprintf(`{"name": "Level", "components": {"Tilemap": {"Image": "tiles.png", "Columns": 2, "Rows": 1, "BackgroundTiles": "0", "Tiles": ["%s"], %s}}}`,
		strings.Join(strings.Fields(rows), `", "`), fields))
	m := On[*tilemap.Tilemap](ed, "Level")
	OK(t, m.SetCollision(1, art.Block))
	return Board{ed, m, t}
}

// Put stands an entity on a cell, with components given as the members of a JSON object.
func (b Board) Put(name string, x, y int, components string) *scene.Entity {
	e := Must(b.Scene.Spawn(name, nil))
	e.SetPosition(b.Map.CellCenter(image.Pt(x, y)))
	for kind, fields := range JSON("{" + components + "}").Members {
		if c := Must(e.GetComponent(kind)); c == nil {
			Must(e.AddComponent(kind, fields))
		} else {
			fields.Members(func(name string, value field.Value) bool { OK(b.T, scene.Set(c, name, value)); return true })
		}
	}
	return e
}

// Run holds some actions for some steps, starting play if need be, and lets them go.
func (b Board) Run(steps int, actions ...string) {
	b.T.Helper()
	if !b.Game.Playing() {
		OK(b.T, b.Game.Start())
	}
	OK(b.T, b.Game.Hold(actions...))
	OK(b.T, b.Game.Step(steps))
	OK(b.T, b.Game.Hold())
}

// Tap presses some actions for a step, and waits a second.
func (b Board) Tap(actions ...string) {
	b.T.Helper()
	b.Run(1, actions...)
	b.Run(60)
}

// Click taps an action with the pointer on a cell.
func (b Board) Click(action string, x, y int) {
	b.T.Helper()
	b.Run(0)
	b.Game.PointAt(b.Map.CellCenter(image.Pt(x, y)))
	b.Tap(action)
}

// At stops the test unless an entity stands on the middle of a cell.
func (b Board) At(e *scene.Entity, x, y int) {
	b.T.Helper()
	if e.Position() != b.Map.CellCenter(image.Pt(x, y)) {
		b.T.Fatalf("%s is at %v, in cell %v, and not on (%d,%d)", e.Name(), e.Position(), b.Map.CellAt(e.Position()), x, y)
	}
}
