package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/hierarchy"
	"tilewright/hierarchy/layers"
	"tilewright/palette"
	"tilewright/palette/griff"
	"tilewright/palette/objects"
	"tilewright/palette/rules"
	"tilewright/palette/tileset"
	"tilewright/ui"
	"tilewright/ui/files"
	"tilewright/ui/sceneview"
	"tilewright/ui/worldview"
)

// menu draws one of the menu bar's menus, or a submenu of one.
func menu(name string, items func()) { ui.Submenu(name, func() { ui.MenuSpacing(items) }) }

// addToMenu puts a section at the end of one of the menu bar's menus.
func (s *Shell) addToMenu(name string, section func()) {
	s.menuSections[name] = append(s.menuSections[name], section)
}

func (s *Shell) topMenu(name string, first func()) {
	menu(name, func() {
		first()
		for _, section := range s.menuSections[name] {
			imgui.Separator()
			section()
		}
	})
}

func (s *Shell) menuBar() {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, ui.PxV(7, 8))
	open := imgui.BeginMainMenuBar()
	imgui.PopStyleVar()
	if !open {
		return
	}
	defer imgui.EndMainMenuBar()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.PxV(14, 8))
	s.topMenu("File", func() {
		s.ActionItems("New Map", "New World", files.NewScriptAction, "Open…")
		menu("Open Recent", s.recentRows)
		s.levelMenu()
		s.ActionItems("", "Save", "Save As…", "Save All", "", exportMapAction, "")
		menu("Tabs", func() { s.ActionItems("Next Tab", "Previous Tab", "Move Tab Right", "Move Tab Left") })
		s.ActionItems("Close Tab", "", "Quit")
	})
	s.topMenu("Edit", func() {
		s.ActionItems("Undo", "Redo", "", "Cut", "Copy", "Paste", "Duplicate", "Delete", "", "Rename", "Hide or Show", "", "Select All", "Deselect", "", textEditorAction)
	})
	s.topMenu("Entity", func() {
		hierarchy.CreateMenu(s.Context, nil)
		imgui.Separator()
		hierarchy.PrefabMenu(s.Context)
		s.ActionItems("", "Types…")
	})
	s.topMenu("Art", s.artMenu)
	s.topMenu("Objects", func() { objects.Menu(s.Context) })
	s.topMenu("World", func() { worldview.Menu(s.Context) })
	s.topMenu("Game", func() { s.ActionItems("Play", "Pause", "Step", "Stop", "", "Faster", "Slower", "", "Controls…") })
	s.topMenu("View", func() {
		s.ActionItems("Zoom In", "Zoom Out", "Actual Size", "Frame Selection", "Frame All", "Scroll to Pan", "", "Show Grid", sceneview.FadeAction, "Minimap", "Animate Tiles", "Show Lights", "Game View", "")
		menu("Panels", func() {
			for _, d := range s.docked {
				s.ActionItems(d.name)
			}
		})
		s.ActionItems(hidePanelsAction, "Reset Layout", "Larger Interface", "Smaller Interface")
	})
	s.topMenu("Help", func() { s.ActionItems(manualAction, "Command Palette", "Keyboard and Mouse", "Start Screen") })
	imgui.PopStyleVar()
	s.playBar()
}

// artMenu goes from the brush to the layer, the tileset and the whole map.
func (s *Shell) artMenu() {
	menu("Tool", func() { palette.ToolMenu(s.Context) })
	menu("Brush", func() {
		s.ActionItems("Smart Brush", "Random", "Scatter", "Paint a Prefab…", "Terrain Corners", "", "Larger Brush", "Smaller Brush", "Round Brush", "Outline Only", "",
			"Turn Clockwise", "Turn Back", "Flip Left to Right", "Flip Upside Down")
	})
	menu("Mirror", func() {
		s.ActionItems("Mirror Left and Right", "Mirror Up and Down", "Mirror Flips Tiles", "Center the Mirrors")
	})
	s.ActionItems("", "Add Layer to Tilemap")
	menu("Layer", func() {
		s.ActionItems(layers.AddObjectLayer, layers.AddImageLayer, "", "Lock Layer", "More Opaque", "Less Opaque", "",
			layers.Raise, layers.Lower, "", "Next Layer", "Previous Layer")
	})
	s.ActionItems(rules.Title, "Bake Layer", "", "Add Tileset to Tilemap…", palette.SampleArtAction, griff.NewAction, tileset.Title, moveTilesAction, explainResizesAction, griff.Title, "", "Replace Tile…")
	menu("Map Size", func() { s.ActionItems("Resize Map…", "Crop to Content", "Crop to Selection") })
	s.ActionItems("", "Import CSV into Layer…", "Export Layer as CSV…")
}
