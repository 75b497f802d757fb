package play

import (
	"slices"

	"tilewright/world/scene"
)

// MouseTool is a component that, while it is in use, keeps the mouse from Selection Controls and from tactics.
type MouseTool interface{ HasMouse() bool }

// MouseTaken says whether a MouseTool is in use.
func MouseTaken(s *scene.Scene) bool {
	return slices.ContainsFunc(scene.All[MouseTool](s), MouseTool.HasMouse)
}
