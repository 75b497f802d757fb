package mapedit_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/game/mapedit"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// game is a scene in play, with a 4×3 map of an image whose tile 1 is Block, and tile 2 Overlay.
type game struct {
	*editor.Editor
	t testing.TB
}

const level = `{"name": "Level", "components": {
	"Tilemap": {"Image": "tiles.png", "Collision": "Tileset", "Tiles": ["0000", "0000", "0000"]%s},
	"MapEditor": {"GameName": "Test"%s}},
	"children": [{"name": "Props", "components": {"Tilemap": {}}}]}`

// open takes further fields of the Tilemap and of the MapEditor, each after a comma.
func open(t testing.TB, mapFields, fields string) game {
	t.Helper()
	return openScene(t, fmt.Sprintf(level, mapFields, fields))
}

func openScene(t testing.TB, entities string) game {
	t.Helper()
	dir := t.TempDir()
	wt.Image(t, dir, "tiles.png", 64, 32)
	wt.Image(t, dir, "more.png", 32, 32)
	wt.Write(t, dir, "tiles.tileset.json", `{"columns": 4, "rows": 2, "tiles": {"1": {"collision": "Block"}, "2": {"collision": "Overlay"}}}`)
	g := game{wt.OpenIn(t, dir, entities), t}
	wt.OK(t, g.Game.Start())
	return g
}

// home gives the test a user's folders of its own.
func home(t testing.TB) string {
	dir := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, dir)
	}
	return dir
}

func (g game) editor() *mapedit.MapEditor { return mapedit.Of(g.Game) }

func (g game) level() *tilemap.Tilemap { return wt.On[*tilemap.Tilemap](g.Editor, "Level") }

// did checks some calls, and runs steps until their orders have arrived.
func (g game) did(faults ...error) {
	g.t.Helper()
	for _, err := range faults {
		wt.OK(g.t, err)
	}
	for first := true; first || g.Game.Unsent() > 0; first = false {
		wt.OK(g.t, g.Game.Step(1))
	}
}

func (g game) paint(x, y, number int, layer string) error {
	return g.editor().Paint(image.Pt(x, y), number, tile.AsDrawn, &layer)
}

func (g game) want(layer, rows string) {
	g.t.Helper()
	wt.Equal(g.t, strings.Join(wt.On[*tilemap.Tilemap](g.Editor, layer).Tiles(), " "), rows)
}

// picture is all of the map that players can change.
func (g game) picture() string { return pictureOf(g.level()) }

func pictureOf(m *tilemap.Tilemap) string {
	text := fmt.Sprintln(m.Entity().Position())
	for _, l := range m.Layers() {
		text += fmt.Sprintln(l.Entity().Name(), l.LayerType, l.Order, l.Tiles(), l.Turns(), scene.Value(l, tilemap.Type.Field("Pins")).Items, scene.Value(l, tilemap.Type.Field("Stacks")).Items)
	}
	for number := range 8 {
		text += fmt.Sprint(m.CollisionOf(number))
	}
	return text
}
