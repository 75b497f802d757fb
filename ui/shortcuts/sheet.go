// Package shortcuts draws the Keyboard and Mouse dialog (Sheet), which lists every action's keys and lets the user
// change them.
package shortcuts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
)

// Sheet is the Keyboard and Mouse dialog.
type Sheet struct {
	Open bool
	// Changed runs after keys were changed.
	Changed func()

	search string
	// lit is the action under the search's cursor, or nil.
	lit    *keymap.Action
	cursor ui.Cursor
	// rebinding is the action that gets the next chord that is pressed, or nil.
	rebinding *keymap.Action
	notice    string
}

// Draw implements ui.Panel.
func (s *Sheet) Draw(c *ui.Context) {
	if s.rebinding != nil {
		s.captureChord(c.Actions)
	}
	ui.Modal("Keyboard and Mouse", &s.Open, ui.Px(1180), func() {
		if imgui.IsWindowAppearing() {
			s.notice = ""
		}
		ui.PopupSearch("actions", &s.search, ui.Px(260))
		listed := slices.DeleteFunc(slices.Clone(c.Actions.Actions), s.hides)
		s.followCursor(listed)
		imgui.SameLineV(0, ui.Px(12))
		s.hint()
		s.columns(c.Actions, listed)
		switch ui.Buttons("Reset All", "Close") {
		case 0:
			for _, action := range c.Actions.Actions {
				if action.Changed() {
					c.Actions.Reset(action)
				}
			}
			s.afterRebind(nil)
		case 1:
			s.Open, s.rebinding = false, nil
		}
	})
}

// followCursor lets the arrow keys go through what the search box, the last item, has found, and Enter rebind it.
func (s *Sheet) followCursor(listed []*keymap.Action) {
	s.lit = nil
	if s.search == "" {
		return
	}
	listed = ui.BestFirst(listed, s.search, func(a *keymap.Action) string { return a.Name })
	s.cursor = ui.SearchCursor(len(listed))
	if s.cursor.Index >= 0 {
		s.lit = listed[s.cursor.Index]
	}
	if s.cursor.Entered && s.lit.Run != nil {
		s.rebinding = s.lit
		imgui.CurrentIO().ClearInputKeys() // Otherwise Enter would close the dialog too.
	}
}

func (s *Sheet) hint() {
	switch {
	case s.rebinding != nil:
		ui.ColoredText(ui.Accent, "Press the keys for "+s.rebinding.Name+". Backspace removes its shortcut, and Esc cancels.")
	case s.notice != "":
		ui.ColoredText(ui.Caution, s.notice)
		ui.Observe(s.notice)
	default:
		ui.Dim("Click a line to change its keys, or right-click to reset them. Search to find commands that have no keys.")
	}
}

// captureChord gives the chord that was pressed to the action that is being rebound.
func (s *Sheet) captureChord(actions *keymap.Map) {
	chord, chords := keymap.PressedChord(), []string(nil)
	if chord == "" {
		return
	}
	if chord != "Backspace" {
		chords = []string{chord}
	}
	if chord != "Esc" {
		losers, _ := actions.Rebind(s.rebinding, chords...) // A chord from PressedChord always parses.
		s.afterRebind(losers)
	}
	s.rebinding = nil
	imgui.CurrentIO().ClearInputKeys() // Otherwise Esc and Enter would close the dialog too.
}

// afterRebind tells the user which actions lost a chord, and calls Changed.
func (s *Sheet) afterRebind(losers []*keymap.Action) {
	s.notice = ""
	if len(losers) > 0 {
		names := ui.Map(losers, func(a *keymap.Action) string { return a.Name })
		s.notice = "Those keys were taken from " + strings.Join(names, " and ") + "."
	}
	s.Changed()
}

// layOutColumns distributes the groups of actions over columns, putting the longest group first and each group in the
// shortest column. The least used groups go last: a single window's keys, and the saved brushes.
func layOutColumns(actions []*keymap.Action, count int) [][]*keymap.Action {
	groups := ui.GroupBy(actions, func(a *keymap.Action) string { return a.Group })
	rank := func(group []*keymap.Action) int {
		if group[0].Window != "" || group[0].Group == "Saved Brushes" {
			return 0
		}
		return len(group)
	}
	slices.SortStableFunc(groups, func(a, b []*keymap.Action) int { return cmp.Compare(rank(b), rank(a)) })
	columns, lines := make([][]*keymap.Action, count), make([]int, count)
	for _, group := range groups {
		i := slices.Index(lines, slices.Min(lines))
		columns[i], lines[i] = append(columns[i], group...), lines[i]+len(group)+1
	}
	return columns
}

func (s *Sheet) hides(action *keymap.Action) bool {
	if s.search == "" {
		return action.Shortcut() == "" && !action.Changed()
	}
	return !ui.Matches(action.Name+" "+action.Group+" "+action.Shortcut(), s.search)
}

func (s *Sheet) columns(actions *keymap.Map, listed []*keymap.Action) {
	count := max(int(imgui.ContentRegionAvail().X/ui.Px(280)), 1)
	imgui.BeginChildStrV("sheet", ui.V(0, min(imgui.MainViewport().Size().Y-ui.Px(190), ui.Px(800))), 0, 0)
	defer imgui.EndChild()
	imgui.PushStyleVarVec2(imgui.StyleVarCellPadding, ui.PxV(10, 0))
	defer imgui.PopStyleVar()
	if len(listed) == 0 {
		ui.Dim("Nothing matches.")
	} else if imgui.BeginTableV("columns", int32(count), imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		for _, column := range layOutColumns(listed, count) {
			imgui.TableNextColumn()
			for i, action := range column {
				if i == 0 || column[i-1].Group != action.Group {
					imgui.SeparatorText(action.Group)
				}
				s.line(actions, action)
			}
		}
		imgui.EndTable()
	}
}

func (s *Sheet) line(actions *keymap.Map, action *keymap.Action) {
	keys, color := cmp.Or(action.Shortcut(), "none"), ui.Accent
	switch {
	case action == s.rebinding:
		keys, color = "press keys…", ui.White
	case action.Changed():
		color = ui.Caution
	case action.Run == nil || action.Shortcut() == "":
		color = ui.DimInk
	}
	imgui.PushIDStr(action.Name)
	defer imgui.PopID()
	left, room := imgui.CursorScreenPos().X, imgui.ContentRegionAvail().X-ui.TextSize(keys).X
	if imgui.SelectableBoolV("", action == s.rebinding || action == s.lit, imgui.SelectableFlagsNoAutoClosePopups, imgui.Vec2{}) && action.Run != nil {
		s.rebinding = action
	}
	if action == s.lit && s.cursor.Moved {
		imgui.InternalScrollToItem()
	}
	if imgui.IsItemClickedV(imgui.MouseButtonRight) && action.Changed() {
		s.afterRebind(actions.Reset(action))
	}
	ui.Observe(action.Name + " shortcut")
	ui.DrawText(ui.V(left, ui.ItemCenter().Y), ui.Ink, ui.Shortened(action.Name, room-ui.Px(8)))
	ui.DrawText(ui.V(left+room, ui.ItemCenter().Y), color, keys)
	ui.Tooltip(action.Help, "")
}
