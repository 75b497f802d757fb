package shell

import (
	"path/filepath"
	"slices"

	"tilewright/app/examples"
	"tilewright/inspector"
	"tilewright/palette"
	"tilewright/palette/griff"
	"tilewright/palette/mapforms"
	"tilewright/palette/tileset"
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/tilesets"
)

type tilesetPanels struct {
	tilesetWindow tileset.Window
	cellForm      tileset.CellForm
	griff         griff.Window
	replace       mapforms.Replace
	resize        mapforms.Resize
}

func (s *Shell) tilesetActions() {
	ed := s.Editor
	s.Actions.Add("Art",
		keymap.Action{Name: tileset.Title, Help: "Slices an image, and marks its autotiles, terrains, animations, values and collisions.", Keys: []string{"Ctrl+Shift+T"}, Run: keymap.Do(func() { s.tilesetWindow.Open(s.Context) })},
		keymap.Action{Name: tileset.SliceAction, Help: "Opens the Tileset Window to cut the brush's image.", Run: keymap.Do(func() { s.tilesetWindow.OpenNew(s.Context) })},
		s.resizeAction(),
		keymap.Action{
			Name: palette.SampleArtAction, Help: "Adds two sheets to the map, to try things with. They and a hero are copied into sample-art, beside the scene.",
			Enabled: func() bool { return ed.Tilemap() != nil }, Run: s.addSampleArt,
		},
		keymap.Action{
			Name: tileset.CellAction, Help: "Shows and sets the values of the cell under the pointer.", Keys: []string{"K"},
			Enabled: func() bool { return ed.Tilemap() != nil && s.view.Hovered },
			Run:     keymap.Do(func() { s.cellForm.Open(ed.Tilemap(), ed.Tilemap().CellAt(s.view.Pointer)) }),
		},
	)
}

func (s *Shell) addSampleArt() error {
	ed := s.Editor
	sheets, err := examples.WriteSampleArt(ed.Scene.Dir)
	if err != nil {
		return err
	}
	err = ed.Scene.Do(palette.SampleArtAction, func() error {
		for _, sheet := range sheets {
			if !slices.ContainsFunc(ed.Tilemap().Appearance().Tilesets, func(set tilesets.Tileset) bool { return set.Sheet != nil && set.Sheet.Name == sheet }) {
				if _, err := ed.Art.AddTileset(sheet, 0, 0); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err == nil {
		ed.Log.Print("The sample art is in " + filepath.Dir(string(sheets[0])))
	}
	return err
}

// newInspector gives a map its Paint and Settings tabs.
func (s *Shell) newInspector() *inspector.Panel {
	panel := inspector.New()
	panel.Extras = map[*scene.Type]inspector.Extra{tilemap.Type: {
		Tabs: []inspector.Tab{{Name: "Paint", Help: "A palette that also sets collisions.", Draw: new(tileset.PaintTab).Draw}},
		Settings: func(c *ui.Context, _ scene.Component, toggle inspector.Toggle) {
			toggle("Show Collisions", "Tints red what is not walkable, while the map is selected. It is not saved.", &c.Editor.SceneView.ShowCollisions)
		},
		HidesField: func(f *field.Field) bool { return f.Name == "CollisionEnabled" && !s.Editor.Game.Playing() },
	}}
	return panel
}
