package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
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
	s.topMenu("Art", func() {
		s.items("Add Layer to Tilemap", "Bake Layer", "Add Tileset to Tilemap…", "Tileset Window", "", "Import CSV into Layer…", "Export Layer as CSV…")
	})
	s.topMenu("Game", func() { s.items("Play", "Pause", "Step", "Stop", "", "Faster", "Slower", "", "Controls…") })
	s.topMenu("View", func() {
		s.items("Zoom In", "Zoom Out", "Actual Size", "Frame Selection", "Frame All", "Scroll to Pan", "", "Show Grid", "Minimap", "Animate Tiles", "Show Lights", "Game View", "")
		for _, d := range s.docked {
			s.items(d.name)
		}
		s.items("", "Reset Layout")
	})
	s.topMenu("Help", func() { s.items("Command Palette", "Keyboard and Mouse", "Start Screen") })
	imgui.PopStyleVar()
	s.playBar()
}
