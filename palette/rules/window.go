// Package rules draws the Rules window (Window), where a layer's rules are edited: the list of groups and rules, and
// one rule's pattern, tiles and settings. Inspect adds the related rows to the Inspector.
package rules

import (
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/game/rules"
	"tilewright/world/scene"
	"tilewright/world/tile"
	"tilewright/world/tilemap"
)

// Title names the window, and the action that opens it.
const Title = "Rules"

// Icon stands for the window.
const Icon ui.Icon = "f 6 6 10 6 10 10 6 10;p 6.4 1.6 9.6 1.6 9.6 4.4 6.4 4.4;p 6.4 11.6 9.6 11.6 9.6 14.4 6.4 14.4;p 1.6 6.4 4.4 6.4 4.4 9.6 1.6 9.6;p 11.6 6.4 14.4 6.4 14.4 9.6 11.6 9.6"

// Window floats, or is docked, while it is open.
type Window struct {
	*ui.Context
	ui.Floating
	// selected is the tilemap that was last selected, and shown the rules that are edited.
	selected *tilemap.Tilemap
	shown    *rules.Rules
	gesture  ui.Gesture
	err      error
	layerState
}

// layerState is the state that is reset when another layer's rules are shown.
type layerState struct {
	// id is the ID of the edited rule. reveal makes the list scroll to that rule.
	id     int
	reveal bool
	folded map[string]bool
	// draggedRule and draggedGroup are what was last dragged in the list.
	draggedRule  int
	draggedGroup string
	renaming     string

	// value is what a click on the pattern asks for, and dragTerm is what the current drag writes.
	value, dragTerm rules.Term
	values          valueList

	// sheets are the tilesets shown for the result and for values.
	sheets [2]int
	// sheetFor is the rule whose tile was last scrolled to.
	sheetFor int
	stamping bool
	dragFrom image.Point
	// more shows the rarer settings, and opening scrolls to them.
	more, opening bool
	// pending holds a setting that is being dragged on a map that is too large to dress in every frame.
	pending field.Value
}

// Toggle brings the window to the front, or closes it if it is there.
func (w *Window) Toggle() {
	if w.InFront() {
		w.Close()
	} else {
		w.Raise()
	}
}

// Draw draws the whole window, if it is open.
func (w *Window) Draw(c *ui.Context) {
	w.Context = c
	if !w.Visible {
		return
	}
	screen := imgui.MainViewport()
	size := ui.V(min(ui.Px(524), screen.Size().X*.6), min(ui.Px(860), screen.WorkSize().Y))
	imgui.SetNextWindowPosV(screen.WorkPos().Add(ui.V(screen.WorkSize().X, 0)), imgui.CondFirstUseEver, ui.V(1, 0))
	imgui.SetNextWindowSizeV(size, imgui.CondFirstUseEver)
	imgui.SetNextWindowSizeConstraints(ui.PxV(480, 300), screen.Size())
	w.DrawWindow(Title, imgui.WindowFlagsNoScrollbar, w.contents)
}

// choices are the rules that dress the selected layer or read it, and then the others on its map.
func (w *Window) choices() []*rules.Rules {
	if m := w.Editor.Tilemap(); m != nil {
		if own := scene.Get[*rules.Rules](m.Entity()); m != w.selected && own != nil {
			w.show(own)
		}
		w.selected = m
	}
	if !w.MapInScene(w.selected) {
		w.selected = nil
		return nil
	}
	all := rules.Of(w.selected)
	for _, layer := range w.selected.Layers() {
		if r := scene.Get[*rules.Rules](layer.Entity()); r != nil && !slices.Contains(all, r) {
			all = append(all, r)
		}
	}
	return all
}

func (w *Window) show(r *rules.Rules) {
	if r != w.shown {
		w.shown, w.gesture, w.err, w.layerState = r, ui.Gesture{}, nil, layerState{folded: map[string]bool{}}
	}
}

func (w *Window) contents() {
	choices := w.choices()
	if len(choices) == 0 {
		w.show(nil)
		w.drawEmpty()
		return
	}
	if !slices.Contains(choices, w.shown) {
		w.show(choices[0])
	}
	w.header(choices)
	if w.shown.SourceLayer() == nil {
		ui.EmptyState(ui.WarningIcon, "These rules have nothing to read", "Give them a Source in the Inspector.")
		return
	}
	if room := imgui.ContentRegionAvail(); room.X < ui.Px(440) { // It is docked in a narrow column.
		ui.Child("list", ui.V(0, max(room.Y*.3, ui.Px(110))), w.list)
		imgui.Separator()
	} else {
		ui.Child("list", ui.V(max(ui.Px(196), room.X*.3), 0), w.list)
		imgui.SameLineV(0, ui.Px(10))
	}
	ui.Child("rule", ui.V(0, 0), func() {
		if rule := w.rule(); rule != nil {
			imgui.PushIDInt(int32(rule.ID))
			w.patternSection(rule)
			w.tilesSection(rule)
			w.settings(rule)
			imgui.PopID()
		} else {
			ui.EmptyState(Icon, "No rules yet", "Add one at the bottom of the list.")
		}
	})
}

func (w *Window) drawEmpty() {
	if w.selected == nil {
		ui.EmptyState(Icon, "No tilemap is selected", "Select the layer that you paint on.")
		return
	}
	ui.EmptyState(Icon, "Dress "+w.selected.Entity().Name()+" as you paint it", "A rule looks for a pattern of neighbors,", "and lays a tile there on a layer of its own.")
	width := ui.Px(150)
	imgui.SetCursorPos(imgui.CursorPos().Add(ui.V((imgui.ContentRegionAvail().X-width)/2, ui.Px(175))))
	if ui.PrimaryButton("Add First Rule", width) {
		w.addLayer()
	}
	ui.Tooltip("Adds a layer over the others, with one rule. Then click the tile that it should lay.", "")
}

// addLayer starts a layer of rules that reads the selected one.
func (w *Window) addLayer() {
	w.Report(w.Editor.Scene.Do("Add Rules Layer", func() error {
		r, err := rules.AddLayer(w.selected)
		if err != nil {
			return err
		}
		w.show(r)
		return w.addRule("")
	}))
}

// addRule adds a rule that asks for the chosen value in its middle, and edits it.
func (w *Window) addRule(group string) error {
	pattern := rules.Pattern{w.chosenValue()}.Resized(1)
	id, err := w.shown.AddRule(group, field.Object().With("Pattern", pattern.Encode(field.Context{})))
	if err == nil {
		w.id, w.reveal = id, true
		delete(w.folded, group)
	}
	return err
}

// rule returns the edited rule, or nil if there are no rules. The caller must not change the rule.
func (w *Window) rule() *rules.Rule {
	groups := w.shown.Groups
	if group, index, found := groups.Find(w.id); found {
		return &groups[group].Rules[index]
	}
	for _, g := range groups {
		if len(g.Rules) > 0 {
			w.id = g.Rules[0].ID
			return &g.Rules[0]
		}
	}
	return nil
}

func (w *Window) header(choices []*rules.Rules) {
	lines := make([]string, len(choices))
	for i, r := range choices {
		lines[i] = r.Entity().Name()
		if r.SourceLayer() != nil {
			lines[i] = r.SourceLayer().Entity().Name() + "  →  " + lines[i]
		}
	}
	if i := ui.Combo("Rules layer", lines, slices.Index(choices, w.shown), imgui.ContentRegionAvail().X-3*(imgui.FrameHeight()+ui.Px(8))); i >= 0 {
		w.show(choices[i])
	}
	ui.Tooltip("The layer that you paint on, and the layer that these rules place tiles on.", "")
	if button(ui.BrushIcon, "Paint the source", "Switches to the Brush, to paint the chosen value on the layer that these rules read.") && w.shown.SourceLayer() != nil {
		w.Editor.Select(w.shown.SourceLayer().Entity())
		if tiles := w.chosenValue().Tiles; len(tiles) > 0 {
			w.Report(w.Editor.SceneView.SetTile(tiles[0].First))
		}
		w.Report(w.Actions.Named("Brush").Run())
	}
	if button(diceIcon, "Another seed", "Changes the random seed, so that every rule makes different random choices.") {
		w.edit(func() error { return scene.Set(w.shown, "Seed", field.NumberOf((w.shown.Seed+1)%1_000_000_000)) })
	}
	if button(ui.LayerIcon, "Add rules layer", "Adds another layer of rules, which reads "+w.selected.Entity().Name()+".") {
		w.addLayer()
	}
	if w.err != nil {
		ui.Notice(ui.Danger, w.err.Error())
	}
	keptLine(w.Context, w.shown)
	imgui.Dummy(ui.PxV(0, 1))
}

const diceIcon ui.Icon = "p 2.5 2.5 13.5 2.5 13.5 13.5 2.5 13.5;d 5.5 5.5 1.1;d 8 8 1.1;d 10.5 10.5 1.1"

// button is an icon button on the same line as the last item.
func button(icon ui.Icon, name, help string) bool {
	imgui.SameLineV(0, ui.Px(4))
	return ui.IconButton(name, icon, false, help)
}

// keptLine draws the number of hand-painted cells that the rules leave alone, with a button that hands them back to
// the rules.
func keptLine(c *ui.Context, r *rules.Rules) {
	count := r.Kept.Count()
	if count == 0 {
		return
	}
	text := fmt.Sprint(count, " cells kept as painted")
	if count == 1 {
		text = "1 cell kept as painted"
	}
	ui.RowText(ui.Caution, text)
	ui.Tooltip("Cells of "+r.Entity().Name()+" that were painted or erased by hand. The rules leave them alone.", "")
	ui.Flow(ui.ChipWidth("Release"))
	if ui.Chip("release", "Release", false, "Lets the rules fill in those cells again.") {
		c.Edit(large(r), dressing, func() error { return r.Release(0, 0, tile.MaxSide, tile.MaxSide) })
	}
}

// Inspect draws the rows that lead to the Rules window, for a Tilemap or a Rules component in the Inspector.
func Inspect(c *ui.Context, component scene.Component) {
	text, action := "Rules…", c.Actions.Named(Title)
	r := scene.Get[*rules.Rules](component.Entity())
	if r != nil {
		text = fmt.Sprintf("Edit Rules (%d)…", r.Groups.Count())
	}
	if ui.Row("rules", Icon, text, action.IsChecked(), 0) {
		c.Report(action.Run())
	}
	ui.Tooltip("Opens the rules that add tiles for you, such as edges and grass, as you paint.", action.Shortcut())
	if r == nil {
		return
	}
	if component.Type() == tilemap.Type { // It is at the top, in sight while the layer is painted.
		keptLine(c, r)
		return
	}
	if ui.Row("dress", ui.TurnIcon, "Dress Again", false, 0) {
		c.Edit(large(r), dressing, r.Dress)
	}
	ui.Tooltip("Applies the rules to the whole layer again. Painting, and opening a file that has changed, already do this for you.", "")
}

// large reports whether dressing the whole layer takes long enough to need a progress dialog.
func large(r *rules.Rules) bool {
	return r.Layer() != nil && r.Layer().Width()*r.Layer().Height() > liveCells
}

// edit makes a change that dresses the layer again.
func (w *Window) edit(change func() error) {
	w.Edit(large(w.shown), dressing, func() error {
		w.err = change() // The error is shown in this window instead of in the Console.
		w.Wake()
		return nil
	})
}

const dressing = "Dressing the map"

// set changes one field of the rule that is edited.
func (w *Window) set(name string, value field.Value) {
	w.edit(func() error { return w.shown.SetRule(w.id, field.Object().With(name, value)) })
}

// drag is like set, for an item that is being held. All the changes of one hold are one undo step.
func (w *Window) drag(name string, value field.Value) {
	w.edit(func() error {
		return w.gesture.Replace(func() error { return w.shown.SetRule(w.id, field.Object().With(name, value)) })
	})
}
