package shell

import (
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/app/examples"
	"tilewright/inspector"
	"tilewright/palette"
	"tilewright/palette/griff"
	ruleswindow "tilewright/palette/rules"
	"tilewright/palette/tileset"
	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/art"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/game/scripting"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
	"tilewright/world/tilemap/artfiles"
	"tilewright/world/tilemap/tilesets"
)

func (s *Shell) tilesetActions() {
	ed := s.Editor
	s.Actions.Add("Art",
		keymap.Action{Name: tileset.Title, Help: "Cuts an image into tiles, and sets their autotiles, terrains, animations, values and collisions.", Keys: []string{"Ctrl+Shift+T"}, Run: keymap.Do(func() { s.tilesetWindow.Open(s.Context) })},
		keymap.Action{Name: tileset.SliceAction, Help: "Opens the Tileset Window, to set how the current tileset is cut into tiles.", Run: keymap.Do(func() { s.tilesetWindow.OpenNew(s.Context) })},
		s.resizeAction(),
		keymap.Action{
			Name: palette.SampleArtAction, Help: "Adds two sample tilesets to the map. They and a hero are copied into a sample-art folder next to the scene.",
			Enabled: s.MapSelected, Run: s.addSampleArt,
		},
		keymap.Action{
			Name: tileset.CellAction, Help: "Shows and sets the values of the cell under the pointer.", Keys: []string{"K"},
			Enabled: func() bool { return ed.Tilemap() != nil && s.view.Hovered },
			Run:     keymap.Do(func() { s.cellForm.Open(ed.Tilemap(), ed.Tilemap().CellSeenAt(s.view.Pointer)) }),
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
		return ed.DressHero(field.Path(filepath.Join(filepath.Dir(string(sheets[0])), "hero.prefab.json")))
	})
	if err == nil {
		ed.Log.Print("The sample art is in " + filepath.Dir(string(sheets[0])))
	}
	return err
}

// newInspector makes the Inspector, with a tilemap's Paint and Settings tabs and the rows that lead to the Rules
// window.
func (s *Shell) newInspector() *inspector.Panel {
	panel := inspector.New()
	panel.Extras = map[*scene.Type]inspector.Extra{tilemap.Type: {
		Tabs: []inspector.Tab{{Name: "Paint", Help: "Shows a palette where you can pick tiles and set their collisions.", Draw: new(tileset.PaintTab).Draw}},
		Settings: func(c *ui.Context, component scene.Component, toggle inspector.Toggle) {
			ruleswindow.Inspect(c, component)
			toggle("Show Collisions", "Shows in red where nothing can walk, while the map is selected. This setting is not saved.", &c.Editor.SceneView.ShowCollisions)
		},
		HidesField: func(f *field.Field) bool { return f.Name == "CollisionEnabled" && !s.Editor.Game.Playing() },
	}, rules.Type: {
		Settings: func(c *ui.Context, component scene.Component, _ inspector.Toggle) { ruleswindow.Inspect(c, component) },
	}}
	panel.Extras[scripting.Type] = s.scriptExtra()
	return panel
}

const moveTilesAction = "Move Tiles in Sheet"

func (s *Shell) addGriff() {
	s.griff.PointerPath = s.platform.PointerPath
	s.griff.AddActions(s.Context)
	s.float(&s.griff)
	s.Actions.Add("Art", keymap.Action{
		Name: moveTilesAction, Help: "Lets you drag tiles to new places in their tileset. Your maps keep looking the same.", Keys: []string{"Ctrl+Shift+M"},
		Run: keymap.Do(func() { s.tilesetWindow.OpenToArrange(s.Context) }),
	})
	s.view.SideWindows = append(s.view.SideWindows, griff.Title)
}

func (s *Shell) addRules() {
	window := new(ruleswindow.Window)
	s.float(window)
	s.Actions.Add("Art", keymap.Action{
		Name: ruleswindow.Title, Help: "Edits rules that add tiles for you, such as edges and grass, as you paint.", Keys: []string{"Ctrl+R"},
		Checked: func() bool { return window.Visible }, Run: keymap.Do(window.Toggle),
	})
	s.view.SideWindows = append(s.view.SideWindows, ruleswindow.Title)
}

func (s *Shell) addMapCommands() {
	ed := s.Editor
	crop := func(edit func() error) func() error { return keymap.Do(func() { s.runTask("Cropping the map", edit) }) }
	s.float(&s.replace, &s.resize)
	s.Actions.Add("Art",
		keymap.Action{Name: "Replace Tile…", Help: "Replaces one tile with another on the layer, the map or the whole scene.", Keys: []string{"Ctrl+H", "Ctrl+Alt+R"}, Enabled: s.MapSelected, Run: keymap.Do(func() { s.Report(ed.World.LoadAll()); s.replace.Open(s.Context) })},
		keymap.Action{Name: "Resize Map…", Help: "Changes the number of columns and rows of the map and all its layers.", Keys: []string{"Ctrl+Shift+R"}, Enabled: s.MapSelected, Run: keymap.Do(func() { s.resize.Open(s.Context) })},
		keymap.Action{Name: "Crop to Content", Help: "Cuts off the map's empty edges.", Keys: []string{"Ctrl+Shift+C"}, Enabled: s.MapSelected, Run: crop(ed.Art.CropToContent)},
		keymap.Action{
			Name: "Crop to Selection", Help: "Crops the map to the rectangle around the selected cells.", Keys: []string{"Ctrl+Alt+C"},
			Enabled: func() bool { return ed.SceneView.SelectedCells() != nil }, Run: crop(ed.Art.CropToSelection),
		},
	)
}

const explainResizesAction = "Explain Resized Sheets…"

// postponed holds, for each scene, the resized sheets that the user has been asked about and has not explained.
var postponed = scene.NewCache[[]art.Resize]()

func (s *Shell) resizeAction() keymap.Action {
	return keymap.Action{
		Name: explainResizesAction, Help: "Asks again whether a tileset image that got bigger has new tiles or was scaled up.",
		Enabled: func() bool { return len(artfiles.Resizes(s.Editor.Scene)) > 0 && !s.Editor.Game.Playing() },
		Run:     keymap.Do(func() { *postponed.Of(s.Editor.Scene) = nil }),
	}
}

// askAboutResizes asks, once the user is not busy, whether a sheet that got larger has grown or been scaled up.
func (s *Shell) askAboutResizes() {
	open := s.Editor.Scene
	asked := postponed.Of(open)
	for _, resize := range open.Art.Resizes() {
		if slices.Contains(*asked, resize) {
			continue
		}
		if s.question.Open || s.Editor.Game.Playing() || imgui.IsAnyMouseDown() || ui.PopupOpen() {
			return
		}
		*asked = append(*asked, resize)
		if !slices.Contains(artfiles.Resizes(open), resize) { // No map uses it any more.
			continue
		}
		explain := func(grown bool) func() {
			return func() { s.Report(artfiles.ExplainResize(s.Editor.Scene, resize.Path, grown)) }
		}
		text := resize.Question() + "\n\nIf it grew, the old tiles are where they were, with new ones beside and below them. " +
			"If it was scaled up, it has the same tiles, drawn larger."
		s.ask("A tileset's image is larger", text, ui.Answer{Label: "Later"}, ui.Answer{Label: "Scaled Up", Then: explain(false)}, ui.Answer{Label: "It Grew", Then: explain(true)})
	}
}
