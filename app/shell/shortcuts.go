package shell

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/ui/keymap"
)

// shortcutColumns deals the groups of actions that have keys into columns, the longest first, each to the shortest column.
func shortcutColumns(actions []*keymap.Action) (columns [3][]*keymap.Action) {
	var groups [][]*keymap.Action
	for _, action := range actions {
		if action.Shortcut() == "" {
			continue
		}
		i := slices.IndexFunc(groups, func(g []*keymap.Action) bool { return g[0].Group == action.Group })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], action)
	}
	slices.SortStableFunc(groups, func(a, b []*keymap.Action) int { return cmp.Compare(len(b), len(a)) })
	var lines [len(columns)]int
	for _, group := range groups {
		i := slices.Index(lines[:], slices.Min(lines[:]))
		columns[i], lines[i] = append(columns[i], group...), lines[i]+len(group)+1
	}
	return columns
}

func (s *Shell) shortcutSheet() {
	columns := shortcutColumns(s.Actions.Actions)
	imgui.SetNextWindowSizeConstraints(imgui.Vec2{}, imgui.MainViewport().Size().Sub(ui.PxV(0, 150)))
	imgui.BeginChildStrV("sheet", imgui.Vec2{}, imgui.ChildFlagsAutoResizeY, 0)
	if imgui.BeginTableV("columns", int32(len(columns)), imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		for _, column := range columns {
			imgui.TableNextColumn()
			for i, action := range column {
				if i == 0 || column[i-1].Group != action.Group {
					imgui.SeparatorText(action.Group)
				}
				start := imgui.CursorPosX()
				ui.Text(action.Name)
				ui.Observe(action.Name + " shortcut")
				ui.Tooltip(action.Help, "")
				imgui.SameLine()
				imgui.SetCursorPosX(max(start+ui.Px(190), imgui.CursorPosX()))
				ui.ColoredText(ui.Accent, action.Shortcut())
			}
		}
		imgui.EndTable()
	}
	imgui.EndChild()
	if ui.Buttons("Close") == 0 {
		s.showShortcuts = false
	}
}
