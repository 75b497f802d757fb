package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/palette"
	"tilewright/palette/griff"
	"tilewright/palette/rules"
	"tilewright/palette/tileset"
	"tilewright/ui"
	"tilewright/ui/sceneview"
)

// items draws actions as a menu, with a line for each "".
func (s *Shell) items(names ...string) {
	for _, name := range names {
		if name == "" {
			imgui.Separator()
		} else {
			s.ActionItem(name)
		}
	}
}

func menu(name string, inside func()) {
	open := imgui.BeginMenu(name)
	if !open {
		ui.Observe(name + " menu")
		return
	}
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.PxV(8, 8))
	inside()
	imgui.PopStyleVar()
	imgui.EndMenu()
}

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
		s.items("New Map", "Open…")
		menu("Open Recent", s.recentRows)
		s.levelMenu()
		s.items("", "Save", "Save As…", "Save All", "")
		s.tabMenu()
		s.items("", "Quit")
	})
	s.topMenu("Edit", func() {
		s.items("Undo", "Redo", "", "Cut", "Copy", "Paste", "Duplicate", "Delete", "", "Rename", "Hide or Show", "", "Select All", "Deselect")
	})
	s.topMenu("Entity", s.entityMenu)
	s.topMenu("Art", s.artMenu)
	s.topMenu("Game", func() { s.items("Play", "Pause", "Step", "Stop", "", "Faster", "Slower", "", "Controls…") })
	s.topMenu("View", func() {
		s.items("Zoom In", "Zoom Out", "Actual Size", "Frame Selection", "Frame All", "Scroll to Pan", "", "Show Grid", sceneview.FadeAction, "Minimap", "Animate Tiles", "Show Lights", "Game View", "")
		for _, d := range s.docked {
			s.items(d.name)
		}
		s.items("", clearViewAction, "Reset Layout")
	})
	s.topMenu("Help", func() { s.items("Command Palette", "Keyboard and Mouse", "Start Screen") })
	imgui.PopStyleVar()
	s.playBar()
}

// artMenu goes from the brush to the layer, the tileset and the whole map.
func (s *Shell) artMenu() {
	menu("Tool", func() {
		s.items("Select", "Brush", "Eraser", "Rectangle", "Ellipse", "Fill", "Line", "", "Box Select", "Wand", "Same Tile")
	})
	menu("Brush", func() {
		s.items("Smart Brush", "Random", "Scatter", "Paint a Prefab…", "Terrain Corners", "", "Larger Brush", "Smaller Brush", "Round Brush", "Outline Only", "",
			"Turn Clockwise", "Turn Back", "Flip Left to Right", "Flip Upside Down")
	})
	menu("Mirror", func() {
		s.items("Mirror Left and Right", "Mirror Up and Down", "Mirror Flips Tiles", "Center the Mirrors")
	})
	s.items("", "Add Layer to Tilemap")
	menu("Layer", func() { s.items("Lock Layer", "More Opaque", "Less Opaque", "", "Next Layer", "Previous Layer") })
	s.items(rules.Title, "Bake Layer", "", "Add Tileset to Tilemap…", palette.SampleArtAction, griff.NewAction, tileset.Title, moveTilesAction, explainResizesAction, griff.Title, "", "Replace Tile…")
	menu("Map Size", func() { s.items("Resize Map…", "Crop to Content", "Crop to Selection") })
	s.items("", "Import CSV into Layer…", "Export Layer as CSV…")
}
