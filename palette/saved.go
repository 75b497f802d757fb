package palette

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
	"tilewright/world/game/brush"
	"tilewright/world/tilemap"
)

func recallAction(slot int) string { return fmt.Sprint("Brush ", slot) }
func storeAction(slot int) string  { return fmt.Sprint("Store Brush ", slot) }

func addSavedActions(c *ui.Context) {
	v := c.Editor.SceneView
	for slot := 1; slot <= brush.Slots; slot++ {
		c.Actions.Add("Saved Brushes", keymap.Action{
			Name: recallAction(slot), Help: "Switches to the brush that is stored on this number key.", Keys: []string{fmt.Sprint(slot)}, Enabled: c.MapSelected,
			Run: func() error { return v.RecallBrush(slot) },
		})
	}
	for slot := 1; slot <= brush.Slots; slot++ {
		c.Actions.Add("Saved Brushes", keymap.Action{
			Name: storeAction(slot), Help: "Stores the current brush on this number key. It is saved with the scene.", Keys: []string{fmt.Sprint("Ctrl+", slot)}, Enabled: c.MapSelected,
			Run: func() error { return v.StoreBrush(slot) },
		})
	}
}

// savedBrushes draws a small picture of the brush that is saved on each number key.
func savedBrushes(c *ui.Context, m *tilemap.Tilemap, width float32, background ui.Color) {
	if !c.Actions.Has(recallAction(1)) {
		return
	}
	gap := ui.Px(2)
	side := min(float32(int((width+gap)/brush.Slots))-gap, ui.Px(40))
	for slot := 1; slot <= brush.Slots; slot++ {
		ui.SameLineAfterFirst(slot-1, gap)
		savedBrush(c, m, slot, side, background)
	}
}

func savedBrush(c *ui.Context, m *tilemap.Tilemap, slot int, side float32, background ui.Color) {
	saved, recall, store := brush.SavedOn(m, slot), c.Actions.Named(recallAction(slot)), c.Actions.Named(storeAction(slot))
	clicked := imgui.InvisibleButton(recall.Name, ui.V(side, side))
	ui.Observe(recall.Name)
	list, low, high, digit := imgui.WindowDrawList(), imgui.ItemRectMin(), imgui.ItemRectMax(), fmt.Sprint(slot)
	list.AddRectFilledV(low, high, background.U32(), ui.Px(3), 0)
	ui.PushFont(ui.Regular, .8)
	action, help := store, "Click to keep the brush on this number key."
	if size := ui.TextSize(digit); saved == nil {
		ui.DrawText(ui.ItemCenter().Sub(ui.V(size.X/2, 0)), ui.DimInk.Alpha(.6), digit)
	} else {
		picture(c, m, foldIntoSquare(saved.Stamps(), saved.Mode), saved.Prefab, side-ui.Px(2))
		list.AddRectFilledV(high.Sub(size).Sub(ui.PxV(2, -2)), high, ui.Backdrop.Alpha(.85).U32(), ui.Px(2), 0)
		ui.DrawText(high.Sub(ui.V(size.X+ui.Px(1), size.Y/2-ui.Px(1))), ui.Ink, digit)
		action, help = recall, saved.Describe()+". Right-click to replace or forget it."
	}
	imgui.PopFont()
	if imgui.IsItemHovered() {
		list.AddRectV(low, high, ui.Accent.U32(), ui.Px(3), 0, ui.Px(1))
	}
	ui.Tooltip(help, action.Shortcut())
	if clicked {
		c.Report(action.Run())
	}
	if saved != nil && imgui.IsItemClickedV(imgui.MouseButtonRight) {
		imgui.OpenPopupStr(recall.Name)
	}
	ui.Menu(recall.Name, func() {
		c.ActionItems(store.Name)
		c.Command("Forget", "Removes the brush that is stored on this key.", true, func() error { return c.Editor.SceneView.ForgetBrush(slot) })
	})
}
