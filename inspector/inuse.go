package inspector

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/scene"
)

// ComponentInUse returns the type of the entity's component that the user last clicked in, or else of the one at the
// top. It returns nil if there is no entity, or if the entity has no components.
func (p *Panel) ComponentInUse(e *scene.Entity) *scene.Type {
	if e == nil || len(e.Components()) == 0 {
		return nil
	}
	if e == p.entity && p.clicked != nil && e.Component(p.clicked) != nil {
		return p.clicked
	}
	return inShownOrder(e)[0].Type()
}

// noteClick is called before each component is drawn, from the top down, so the last one that starts above the pointer
// is the one that was clicked.
func (p *Panel) noteClick(t *scene.Type) {
	const hovered = imgui.HoveredFlagsChildWindows | imgui.HoveredFlagsNoPopupHierarchy | imgui.HoveredFlagsAllowWhenBlockedByActiveItem
	if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) && imgui.IsWindowHoveredV(hovered) && imgui.MousePos().Y >= imgui.CursorScreenPos().Y {
		p.clicked = t
	}
}
