package play

import (
	"slices"

	"tilewright/world/scene"
)

// MouseTool is a component that, while it is in use, keeps the mouse from Selection Controls and from tactics.
type MouseTool interface {
	scene.Component
	HasMouse() bool
}

// MouseTaken says whether a MouseTool that is the player's, or shared, is in use.
func (in *Input) MouseTaken() bool {
	return slices.ContainsFunc(scene.All[MouseTool](in.game.scene), func(t MouseTool) bool { return t.HasMouse() && in.MayControl(t.Entity()) })
}
