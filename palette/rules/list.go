package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/physics/fixed"
	"tilewright/ui"
	"tilewright/ui/form"
	"tilewright/ui/keymap"
	"tilewright/world/field"
	"tilewright/world/game/rules"
)

const (
	ruleDrag, groupDrag = "rule", "rule group"

	trashIcon ui.Icon = "l 2.5 4.5 13.5 4.5;l 4 4.5 4.8 13.5 11.2 13.5 12 4.5;l 6 4.5 6 2.5 10 2.5 10 4.5"
	noiseIcon ui.Icon = "l 1.5 9 4 5 6.5 11 9.5 4.5 12 10 14.5 7"
	underIcon ui.Icon = "l 8 2.5 8 13;l 4 9 8 13 12 9"
)

func (w *Window) list() {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.PxV(4, 4))
	shown := ui.BeginColoredChild(ui.Sunken, "rules", ui.V(0, -imgui.FrameHeightWithSpacing()), imgui.ChildFlagsAlwaysUseWindowPadding, 0)
	imgui.PopStyleVar()
	groups, rule := w.shown.Groups, w.rule()
	for i := 0; shown && i < len(groups); i++ {
		imgui.PushIDInt(int32(i))
		w.group(groups, i)
		imgui.PopID()
	}
	imgui.EndChild()

	group := ""
	if i, _, found := groups.Find(w.id); found {
		group = groups[i].Name
	}
	if ui.Chip("add rule", "+ Rule", false, "Adds a rule at the end of the selected rule's group. Rules are tried from the top down, and higher rules draw over lower ones.") {
		w.edit(func() error { return w.addRule(group) })
	}
	imgui.SameLineV(0, ui.Px(4))
	if ui.Chip("add group", "+ Group", false, "Adds a group, whose rules are turned on and off together.") {
		w.edit(func() error { return w.Editor.Scene.Do("Add Rule Group", w.addGroup) })
	}
	imgui.BeginDisabledV(rule == nil)
	if button(ui.CopyIcon, "Duplicate rule", "Makes a copy of the rule.") {
		w.duplicate()
	}
	if button(trashIcon, "Remove rule", "Removes the rule.") {
		w.remove()
	}
	imgui.EndDisabled()
}

func (w *Window) addGroup() error {
	name, err := w.shown.AddGroup("")
	if err != nil {
		return err
	}
	return w.addRule(name)
}

func (w *Window) duplicate() {
	from := w.id
	w.edit(func() error {
		id, err := w.shown.DuplicateRule(from)
		if err == nil {
			w.id, w.reveal = id, true
		}
		return err
	})
}

// remove removes the edited rule, and selects the rule that takes its place.
func (w *Window) remove() {
	id := w.id
	group, index, _ := w.shown.Groups.Find(id)
	w.edit(func() error {
		err := w.shown.RemoveRule(id)
		if rest := w.shown.Groups[group].Rules; err == nil && len(rest) > 0 {
			w.id = rest[min(index, len(rest)-1)].ID
		}
		return err
	})
}

// listRow draws the background of a row in the list, as an item that other buttons may overlap.
func listRow(name string, height float32, rest ui.Color) (low, high imgui.Vec2, pressed bool) {
	imgui.SetNextItemAllowOverlap()
	pressed = imgui.InvisibleButton("line", ui.V(max(imgui.ContentRegionAvail().X, 1), height))
	ui.Observe(name)
	hovered := ui.Hovered
	if rest == ui.Selection {
		hovered = rest
	}
	ui.FillItem(rest, hovered, ui.Px(4))
	return imgui.ItemRectMin(), imgui.ItemRectMax(), pressed
}

// eye draws the on/off switch at the right end of a row, and reports whether it was pressed. It must be the row's last
// item.
func eye(name string, low, high imgui.Vec2, on bool) bool {
	width := ui.Px(22)
	imgui.SetCursorScreenPos(ui.V(high.X-width, low.Y))
	pressed, ink := imgui.InvisibleButton("eye", ui.V(width, high.Y-low.Y)), ui.DimInk
	ui.Observe(name + " switch")
	if imgui.IsItemHovered() {
		ink = ui.White
	}
	ui.Eye(on).Draw(ui.ItemCenter(), ui.Px(14), ink)
	ui.Tooltip("Turns it on or off.", "")
	return pressed
}

// acceptDrop draws a line above or below the last item while a payload of some kind is dragged over it. It reports
// which side, and whether the payload was dropped.
func acceptDrop(kind string, alwaysBelow bool) (below, dropped bool) {
	if !imgui.BeginDragDropTarget() {
		return false, false
	}
	defer imgui.EndDragDropTarget()
	payload := imgui.AcceptDragDropPayloadV(kind, imgui.DragDropFlagsAcceptPeekOnly)
	if payload.CData == nil {
		return false, false
	}
	low, high := imgui.ItemRectMin(), imgui.ItemRectMax()
	below = alwaysBelow || imgui.MousePos().Y > ui.ItemCenter().Y
	if below {
		low.Y = high.Y
	}
	imgui.WindowDrawList().AddRectFilled(low.Sub(ui.PxV(0, 1)), ui.V(high.X, low.Y+ui.Px(1)), ui.Accent.U32())
	return below, payload.IsDelivery()
}

// dropIndex returns the new index of an item that is dropped above or below an index. own is the item's current index
// in the same list, or -1.
func dropIndex(index int, below bool, own int) int {
	if below {
		index++
	}
	if own >= 0 && own < index {
		index--
	}
	return index
}

func (w *Window) group(groups rules.Groups, i int) {
	g := groups[i]
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.PxV(4, 2))
	low, high, pressed := listRow(g.Name, imgui.FrameHeight(), ui.Raised)
	imgui.PopStyleVar()
	if pressed {
		w.folded[g.Name] = !w.folded[g.Name]
	}
	ui.Tooltip(g.Name+"\nDrag to reorder. Right-click to rename or remove.", "")
	imgui.OpenPopupOnItemClickV("menu", imgui.PopupFlagsMouseButtonRight)
	if ui.Drag(groupDrag, func() { ui.Text(g.Name) }) {
		w.draggedGroup = g.Name
	}
	if below, dropped := acceptDrop(groupDrag, false); dropped {
		to := dropIndex(i, below, slices.IndexFunc(groups, func(g rules.Group) bool { return g.Name == w.draggedGroup }))
		w.edit(func() error { return w.shown.MoveGroup(w.draggedGroup, to) })
	}
	if _, dropped := acceptDrop(ruleDrag, true); dropped {
		w.edit(func() error { return w.shown.MoveRule(w.draggedRule, 0, g.Name) })
	}
	ink, middle := ui.Ink, (low.Y+high.Y)/2
	if g.Off {
		ink = ui.DimInk
	}
	ui.Arrow(!w.folded[g.Name]).Draw(ui.V(low.X+ui.Px(10), middle), ui.Px(14), ui.DimInk)
	ui.DrawLabel(ui.Strong, .93, ui.V(low.X+ui.Px(20), middle), high.X-low.X-ui.Px(44), ink, g.Name)
	ui.Menu("menu", func() { w.groupMenu(g, i, len(groups)) })
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.PxV(4, 2))
	defer imgui.PopStyleVar()
	if eye(g.Name, low, high, !g.Off) {
		w.edit(func() error { return w.shown.EnableGroup(g.Name, g.Off) })
	}
	for index := 0; !w.folded[g.Name] && index < len(g.Rules); index++ {
		imgui.PushIDInt(int32(g.Rules[index].ID))
		w.ruleLine(g, index)
		imgui.PopID()
	}
}

func (w *Window) groupMenu(g rules.Group, i, count int) {
	if imgui.IsWindowAppearing() {
		w.renaming = g.Name
		imgui.SetKeyboardFocusHere()
	}
	if form.TextBox("group name", "Name", &w.renaming, ui.Px(170), imgui.InputTextFlagsEnterReturnsTrue) {
		w.edit(func() error { return w.shown.RenameGroup(g.Name, strings.TrimSpace(w.renaming)) })
		imgui.CloseCurrentPopup()
	}
	ui.Tooltip("The group's name. Enter changes it.", "")
	if ui.MenuItem("Add Rule", "", "Adds a rule at the end of the group.", true) {
		w.edit(func() error { return w.addRule(g.Name) })
	}
	if to, chosen := moveItems(i, count); chosen {
		w.edit(func() error { return w.shown.MoveGroup(g.Name, to) })
	}
	if ui.MenuItem("Remove Group", "", "Removes the group and its rules.", true) {
		w.edit(func() error { return w.shown.RemoveGroup(g.Name) })
	}
}

func moveItems(index, count int) (to int, chosen bool) {
	up := ui.MenuItem("Move Up", "", "Moves it up, so that it is tried earlier and drawn on top.", index > 0)
	if ui.MenuItem("Move Down", "", "Moves it down, so that it is tried later and drawn underneath.", index < count-1) {
		return index + 1, true
	}
	return index - 1, up
}

func (w *Window) ruleLine(g rules.Group, index int) {
	rule, rest := &g.Rules[index], ui.Color(0)
	if rule.ID == w.id {
		rest = ui.Selection
	}
	name := fmt.Sprint("Rule ", rule.ID)
	low, high, _ := listRow(name, ui.Px(42), rest)
	if rule.ID == w.id && w.reveal {
		w.reveal = false
		imgui.SetScrollHereY()
	}
	if !imgui.IsItemVisible() && !imgui.IsItemActive() {
		return
	}
	if imgui.IsItemClicked() || imgui.IsItemClickedV(imgui.MouseButtonRight) {
		w.id = rule.ID
	}
	ui.Tooltip(strings.TrimSpace(name+" "+rule.Name)+"\nDrag to reorder. Right-click for more.", "")
	imgui.OpenPopupOnItemClickV("menu", imgui.PopupFlagsMouseButtonRight)
	if ui.Drag(ruleDrag, func() { ui.Text(name) }) {
		w.draggedRule = rule.ID
	}
	if below, dropped := acceptDrop(ruleDrag, false); dropped {
		to := dropIndex(index, below, slices.IndexFunc(g.Rules, func(r rules.Rule) bool { return r.ID == w.draggedRule }))
		w.edit(func() error { return w.shown.MoveRule(w.draggedRule, to, g.Name) })
	}
	w.thumbnails(rule, low, high)
	if g.Off || !rule.Enabled {
		imgui.WindowDrawList().AddRectFilledV(low, high, ui.Sunken.Alpha(.65).U32(), ui.Px(4), 0)
	}
	ui.Menu("menu", func() {
		w.Command("Duplicate", "Makes a copy just under it.", true, keymap.Do(w.duplicate))
		if to, chosen := moveItems(index, len(g.Rules)); chosen {
			w.edit(func() error { return w.shown.MoveRule(rule.ID, to, "") })
		}
		w.Command("Remove", "Removes the rule.", true, keymap.Do(w.remove))
	})
	if eye(name, low, high, rule.Enabled) {
		w.edit(func() error {
			return w.shown.SetRule(rule.ID, field.Object().With("Enabled", field.BoolOf(!rule.Enabled)))
		})
	}
}

// thumbnails shows a rule's pattern, its first tile, and the settings that set it apart.
func (w *Window) thumbnails(rule *rules.Rule, low, high imgui.Vec2) {
	side, at := ui.PxV(36, 36), low.Add(ui.PxV(3, 3))
	w.patternViewOf(rule.Pattern, at, side).draw(w, rule.Pattern)
	at = at.Add(ui.PxV(41, 3))
	side = ui.PxV(30, 30)
	imgui.WindowDrawList().AddRectFilled(at, at.Add(side), tileBackground.U32())
	if len(rule.Tiles) > 0 {
		w.drawStamp(rule.Tiles[0], at, at.Add(side))
	} else {
		ui.WarningIcon.Draw(at.Add(side.Div(2)), ui.Px(14), ui.Caution)
	}
	var notes []string
	if rule.Chance != 100*fixed.One {
		notes = append(notes, rule.Chance.String()+"%")
	}
	if len(rule.Tiles) > 1 {
		notes = append(notes, fmt.Sprint("×", len(rule.Tiles)))
	}
	upper, lower := rule.Name, strings.Join(notes, " ")
	if upper == "" {
		upper, lower = lower, ""
	}
	left, right := at.X+ui.Px(36), high.X-ui.Px(22)
	marks := slices.DeleteFunc([]mark{
		{ui.FlipIcon, rule.FlipX}, {ui.UpendIcon, rule.FlipY}, {ui.TurnIcon, rule.Rotate},
		{ui.GridIcon, rule.Every != fixed.V(1, 1)}, {noiseIcon, rule.Noise > 0}, {underIcon, !rule.BreakOnMatch},
	}, func(m mark) bool { return !m.on })
	middle, apart := (low.Y+high.Y)/2, float32(0)
	if upper != "" && (lower != "" || len(marks) > 0) {
		apart = ui.Px(8)
	}
	ui.PushFont(ui.Regular, .93)
	ui.DrawText(ui.V(left, middle-apart), ui.Ink, ui.Shortened(upper, right-left))
	ui.DrawText(ui.V(left, middle+apart), ui.DimInk, ui.Shortened(lower, right-left))
	if lower != "" {
		left += ui.TextSize(lower).X + ui.Px(4)
	}
	imgui.PopFont()
	for i, m := range marks {
		if x := left + ui.Px(6+15*float32(i)); x+ui.Px(6) < right {
			m.icon.Draw(ui.V(x, middle+apart), ui.Px(12), ui.DimInk)
		}
	}
}

type mark struct {
	icon ui.Icon
	on   bool
}
