package sceneview

import (
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/world/game/conflict"
	"tilewright/world/scene"
	"tilewright/world/stage"
)

const previousIcon ui.Icon = "l 10 4 6 8 10 12"

// conflictCard shows the conflicts that a merge has left, one at a time, and lets the user choose a side.
type conflictCard struct {
	// all was listed when the scene had this Structure.
	all       []*conflict.Conflict
	scene     *scene.Scene
	structure uint64
	current   int
	// theirs is their side of the current conflict, while the pointer is on the button that would take it.
	theirs []stage.Preview
}

// drawConflicts outlines every conflict on the map, and draws the card at the bottom of the view.
func (s *SceneView) drawConflicts(c *ui.Context, area image.Rectangle) {
	ed, card := c.Editor, &s.conflicts
	card.theirs = nil
	if card.scene != ed.Scene || card.structure != ed.Scene.Structure() {
		card.all, card.scene, card.structure = conflict.All(ed.Scene), ed.Scene, ed.Scene.Structure()
	}
	if len(card.all) == 0 || ed.Game.Playing() {
		return
	}
	if selected := slices.Index(card.all, scene.Get[*conflict.Conflict](ed.Selected())); selected >= 0 {
		card.current = selected
	}
	card.current = min(card.current, len(card.all)-1)
	for i, one := range card.all {
		s.drawPolygon(one.Outline(), ui.Black.Alpha(.6), 6)
		if i == card.current {
			s.drawPolygon(one.Outline(), ui.Caution, 4)
		} else {
			s.drawPolygon(one.Outline(), ui.Caution, 2)
		}
	}
	size := ui.V(min(ui.Px(420), float32(area.Dx())), 2*imgui.FrameHeightWithSpacing()+2*imgui.TextLineHeightWithSpacing()+ui.Px(16))
	imgui.SetCursorScreenPos(ui.At(area.Max).Sub(size).Sub(ui.PxV(8, 8)))
	if ui.BeginColoredChild(ui.Surface, "conflicts", size, imgui.ChildFlagsAlwaysUseWindowPadding|imgui.ChildFlagsBorders, imgui.WindowFlagsNoScrollbar) {
		card.draw(c)
	}
	imgui.EndChild()
}

func (card *conflictCard) draw(c *ui.Context) {
	one, count := card.all[card.current], len(card.all)
	imgui.AlignTextToFramePadding()
	ui.ColoredText(ui.Caution, fmt.Sprintf("Merge conflict %d of %d", card.current+1, count))
	imgui.SameLine()
	ui.AlignRight(2*ui.IconButtonWidth() + imgui.CurrentStyle().ItemSpacing().X)
	if ui.IconButton("Previous conflict", previousIcon, false, "Goes to the conflict before this one.") {
		card.goTo(c, (card.current+count-1)%count)
	}
	imgui.SameLine()
	if ui.IconButton("Next conflict", ui.RightIcon, false, "Goes to the next conflict.") {
		card.goTo(c, (card.current+1)%count)
	}
	ui.Child("words", ui.V(0, 2*imgui.TextLineHeightWithSpacing()), func() { ui.Wrapped(ui.Ink, one.Words()) })
	half := ui.V((imgui.ContentRegionAvail().X-imgui.CurrentStyle().ItemSpacing().X)/2, 0)
	if ui.Button("Keep Ours", half, "Keeps your version here, and drops the other side's change.") {
		one.KeepOurs()
	}
	imgui.SameLine()
	if ui.Button("Take Theirs", half, "Applies the other side's change here.") {
		c.Report(one.TakeTheirs())
	} else if imgui.IsItemHovered() {
		card.theirs = one.Previews()
	}
}

// goTo makes a conflict the current one, and brings it into view with some of its surroundings.
func (card *conflictCard) goTo(c *ui.Context, index int) {
	const margin = 4
	card.current = index
	c.Editor.Select(card.all[index].Entity())
	c.Editor.SceneView.Frame(fixed.Around(card.all[index].Outline()...).Grown(fixed.FromInt(margin)))
}
