package tilemap_test

import (
	"image"
	"testing"

	"tilewright/world/editor"
	wt "tilewright/world/editor/worldtest"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilevalue"
)

func TestACellsValueOverridesItsTiles(t *testing.T) {
	dir := t.TempDir()
	wt.Image(t, dir, "land.png", 32, 16)
	wt.Write(t, dir, "land.tileset.json", `{"columns": 2, "tiles": {"1": {"values": {"damage": 5}}}}`)
	ed := wt.OpenIn(t, dir, `{"name": "Level", "components": {"Tilemap": {"Image": "land.png", "Tiles": ["011."]}}}`)
	row := func(ed *editor.Editor) (values []float64) {
		for x := range ed.Tilemap().Size().X {
			values = append(values, ed.Tilemap().ValueAt(image.Pt(x, 0), "damage", field.NumberOf(-1)).Number)
		}
		return values
	}
	set := func(x int, v field.Value) { wt.OK(t, ed.Tilemap().SetValueAt(image.Pt(x, 0), "damage", v)) }
	wt.Equal(t, row(ed), []float64{-1, 5, 5, -1})
	set(2, field.NumberOf(9.5))
	ed.Undo()
	wt.Equal(t, ed.Modified(), false)
	ed.Redo()
	wt.Must(ed.Tilemap().Grow(image.Rect(-1, 0, 1, 1)))
	wt.OK(t, ed.Save(""))
	wt.OK(t, ed.Open(field.Path(ed.Path())))
	wt.Equal(t, row(ed), []float64{-1, -1, 5, 9.5, -1})

	wt.OK(t, ed.Game.Start())
	wt.OK(t, ed.Game.Step(2))
	set(3, field.Value{})
	set(0, field.NumberOf(1))
	wt.OK(t, ed.Game.Step(2))
	wt.Equal(t, row(ed), []float64{1, -1, 5, 5, -1})
	wt.OK(t, ed.Game.Rewind(3))
	wt.Equal(t, row(ed), []float64{-1, -1, 5, 9.5, -1})

	wt.Fails(t, ed.Tilemap().SetValueAt(image.Pt(5, 0), "damage", field.NumberOf(1)), "off the map")
	wt.Fails(t, scene.Set(wt.On[*tilemap.CellValues](ed, "Level"), "Cells", field.TextOf("1,0 damage")), "line 1")
}

func TestTypedValuesComeBackAsTyped(t *testing.T) {
	for typed, kept := range map[string]string{"5": "5", "-0.5": "-0.5", "true": "true", "lava": `"lava"`, `"5"`: `"5"`, "[1]": `"[1]"`, "null": `"null"`} {
		text := wt.Must(tilevalue.Encode("x", tilevalue.Parse(typed)))
		wt.Equal(t, []string{string(text), tilevalue.Format(text)}, []string{kept, typed})
	}
}
