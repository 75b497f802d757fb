// Package shortcuts is the sheet that lists every action's keys, and changes them.
package shortcuts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
)

// Sheet is a dialog.
type Sheet struct {
	Open bool
	// Changed runs after keys were changed.
	Changed func()

	search string
	// listening is the action that gets the next chord.
	listening *keymap.Action
	news      string
}

// Draw implements ui.Panel.
func (s *Sheet) Draw(c *ui.Context) {
	if s.listening != nil {
		s.listen(c.Actions)
	}
	ui.Modal("Keyboard and Mouse", &s.Open, ui.Px(1180), func() {
		if imgui.IsWindowAppearing() {
			s.news = ""
		}
		ui.PopupSearch("actions", &s.search, ui.Px(260))
		imgui.SameLineV(0, ui.Px(12))
		s.hint()
		s.columns(c.Actions)
		switch ui.Buttons("Reset All", "Close") {
		case 0:
			for _, action := range c.Actions.Actions {
				if action.Changed() {
					c.Actions.Reset(action)
				}
			}
			s.tell(nil)
		case 1:
			s.Open, s.listening = false, nil
		}
	})
}

func (s *Sheet) hint() {
	switch {
	case s.listening != nil:
		ui.ColoredText(ui.Accent, "Press the keys for "+s.listening.Name+". Backspace leaves it with none, and Esc as it is.")
	case s.news != "":
		ui.ColoredText(ui.Caution, s.news)
		ui.Observe(s.news)
	default:
		ui.Dim("Click a line to change its keys, and right-click to put them back. Searching also finds commands that have none.")
	}
}

func (s *Sheet) listen(actions *keymap.Map) {
	heard, chords := keymap.Heard(), []string(nil)
	if heard == "" {
		return
	}
	if heard != "Backspace" {
		chords = []string{heard}
	}
	if heard != "Esc" {
		losers, _ := actions.Rebind(s.listening, chords...) // What was heard can be read.
		s.tell(losers)
	}
	s.listening = nil
	imgui.CurrentIO().ClearInputKeys() // Or Esc and Enter would close the sheet too.
}

func (s *Sheet) tell(losers []*keymap.Action) {
	s.news = ""
	if len(losers) > 0 {
		names := ui.Labels(losers, func(a *keymap.Action) string { return a.Name })
		s.news = "Those keys were taken from " + strings.Join(names, " and ") + "."
	}
	s.Changed()
}

// deal puts groups of actions into columns, the longest first, each in the shortest column.
// Those that few come for go last: one window's own keys, and the rows of numbers.
func deal(actions []*keymap.Action, count int) [][]*keymap.Action {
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

func (s *Sheet) columns(actions *keymap.Map) {
	listed := slices.DeleteFunc(slices.Clone(actions.Actions), s.hides)
	count := max(int(imgui.ContentRegionAvail().X/ui.Px(280)), 1)
	imgui.BeginChildStrV("sheet", ui.V(0, min(imgui.MainViewport().Size().Y-ui.Px(190), ui.Px(800))), 0, 0)
	defer imgui.EndChild()
	imgui.PushStyleVarVec2(imgui.StyleVarCellPadding, ui.PxV(10, 0))
	defer imgui.PopStyleVar()
	if len(listed) == 0 {
		ui.Dim("Nothing matches.")
	} else if imgui.BeginTableV("columns", int32(count), imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		for _, column := range deal(listed, count) {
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
	case action == s.listening:
		keys, color = "press keys…", ui.White
	case action.Changed():
		color = ui.Caution
	case action.Run == nil || action.Shortcut() == "":
		color = ui.DimInk
	}
	imgui.PushIDStr(action.Name)
	defer imgui.PopID()
	left, room := imgui.CursorScreenPos().X, imgui.ContentRegionAvail().X-ui.TextSize(keys).X
	if imgui.SelectableBoolV("", action == s.listening, imgui.SelectableFlagsNoAutoClosePopups, imgui.Vec2{}) && action.Run != nil {
		s.listening = action
	}
	if imgui.IsItemClickedV(imgui.MouseButtonRight) && action.Changed() {
		s.tell(actions.Reset(action))
	}
	ui.Observe(action.Name + " shortcut")
	ui.DrawText(ui.V(left, ui.ItemCenter().Y), ui.Ink, ui.Shortened(action.Name, room-ui.Px(8)))
	ui.DrawText(ui.V(left+room, ui.ItemCenter().Y), color, keys)
	ui.Tooltip(action.Help, "")
}
