package shell

import (
	"tilewright/ui/files"
	"tilewright/world/field"
)

// panels holds those that menus and shortcuts need to reach.
type panels struct{}

// addPanels makes the docked panels. The first in each place is the one in front.
func (s *Shell) addPanels() {
	s.dock("Project", bottom, &files.Project{Library: s.library, Place: func(file field.Path) { s.view.Place(s.Context, file) }})
	s.dock("Profiler", bottom, s.profiler)
}

// entityMenu is the inside of the Entity menu.
func (s *Shell) entityMenu() {}

// drawWindows draws the windows that are not docked.
func (s *Shell) drawWindows() {}

// fileChanged passes on that a file was written.
func (s *Shell) fileChanged(field.Path) {}

func (s *Shell) closePanels() {}
