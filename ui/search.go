package ui

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Search is a text box, as wide as given, for filtering a list.
func Search(id string, text *string, width float32) bool {
	imgui.SetNextItemWidth(width)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, PxV(25, 4))
	changed := InputText("##"+id, "Search", text, imgui.InputTextFlagsEscapeClearsAll)
	imgui.PopStyleVar()
	SearchIcon.Draw(V(imgui.ItemRectMin().X+Px(13), ItemCenter().Y), Px(14), DimInk)
	return changed
}

// PopupSearch is a Search that is emptied, and given the keyboard, each time that its popup opens.
func PopupSearch(id string, text *string, width float32) {
	if imgui.IsWindowAppearing() {
		*text = ""
	}
	FocusOnAppear()
	Search(id, text, width)
}

// Matches reports whether a name holds every word searched for, in any letter case.
func Matches(name, search string) bool {
	name = strings.ToLower(name)
	for word := range strings.FieldsSeq(strings.ToLower(search)) {
		if !strings.Contains(name, word) {
			return false
		}
	}
	return true
}

// BestFirst returns what a search found with exact names first, then names that start with the search, then names that
// hold it, and then the rest. Letter case and spaces do not count, and ties keep their order.
func BestFirst[T any](found []T, search string, name func(T) string) []T {
	plain := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "")) }
	search = plain(search)
	if search == "" {
		return found
	}
	var exact, starting, holding, rest []T
	for _, item := range found {
		switch text := plain(name(item)); {
		case text == search:
			exact = append(exact, item)
		case strings.HasPrefix(text, search):
			starting = append(starting, item)
		case strings.Contains(text, search):
			holding = append(holding, item)
		default:
			rest = append(rest, item)
		}
	}
	return slices.Concat(exact, starting, holding, rest)
}

// Cursor is the result of a search that the keyboard is on.
type Cursor struct {
	// Index is -1 if there are no results, or if the search box does not have the keyboard.
	Index int
	// Moved says that Index may have changed in this frame, and Entered that Enter was pressed on it.
	Moved, Entered bool
}

// SearchCursor lets Up, Down and Enter pick among some results while the last item, a search box, has the keyboard.
// Typing goes back to the first result.
func SearchCursor(results int) Cursor {
	if results == 0 || !imgui.IsItemActive() && !imgui.IsItemDeactivated() {
		return Cursor{Index: -1}
	}
	storage, box := imgui.StateStorage(), imgui.ItemID()
	c := Cursor{Index: min(int(storage.Int(box)), results-1), Moved: true, Entered: EnterPressed()}
	switch {
	case imgui.IsItemEdited() || imgui.IsItemActivated():
		c.Index = 0
	case imgui.IsKeyPressedBool(imgui.KeyDownArrow):
		c.Index = (c.Index + 1) % results
	case imgui.IsKeyPressedBool(imgui.KeyUpArrow):
		c.Index = (c.Index + results - 1) % results
	default:
		c.Moved = false
	}
	storage.SetInt(box, int32(c.Index))
	return c
}

// EnterPressed reports whether either Enter key went down in this frame.
func EnterPressed() bool {
	return imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false)
}

// Reveal scrolls the current window to the cursor if that has moved. The results start at the window's top, with no padding,
// in rows of one height with some across each.
func (c Cursor) Reveal(across int, height float32) {
	if c.Moved {
		top := float32(c.Index/across) * height
		imgui.SetScrollYFloat(min(max(imgui.ScrollY(), top+height-imgui.WindowHeight()), top))
	}
}

// RowHeight is the distance from one Row to the next.
func RowHeight() float32 { return imgui.TextLineHeightWithSpacing() + Px(2) }

// SearchRows fills a popup with a search box over a list of a size. It calls find after the search has been edited, and
// row for each result in view; row draws one of the height of a Row, and reports whether it was clicked. SearchRows
// returns the result that was clicked, or else the one under the cursor, and whether that was chosen.
func SearchRows[T any](search *string, size imgui.Vec2, find func() []T, row func(item T, current bool) bool) (item T, chosen bool) {
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() { // The scroll bar, or Enter with no result, took the keyboard.
		imgui.SetKeyboardFocusHere()
	}
	PopupSearch("search", search, size.X)
	found := find()
	cursor := SearchCursor(len(found))
	if cursor.Index >= 0 {
		item, chosen = found[cursor.Index], cursor.Entered
	}
	Child("results", size, func() {
		cursor.Reveal(1, RowHeight())
		Clipped(len(found), RowHeight(), func(i int) {
			imgui.PushIDInt(int32(i))
			if row(found[i], i == cursor.Index) {
				item, chosen = found[i], true
			}
			imgui.PopID()
		})
		if len(found) == 0 {
			Dim("Nothing matches.")
		}
	})
	return item, chosen
}

// SearchList is SearchRows with an icon and a name on each line, and the best names first. Choosing a result closes the
// popup and calls choose.
func SearchList[T any](search *string, find func() []T, line func(T) (Icon, string), choose func(T)) {
	name := func(item T) string {
		_, text := line(item)
		return text
	}
	size := PxV(240, 240)
	if imgui.IsWindowAppearing() { // A short list gets a short popup, which keeps its height while the search is typed.
		*search = ""
		imgui.StateStorage().SetInt(imgui.IDStr("rows"), int32(len(find())))
	}
	if rows := imgui.StateStorage().Int(imgui.IDStr("rows")); rows > 0 {
		size.Y = min(size.Y, float32(rows+1)*RowHeight())
	}
	item, chosen := SearchRows(search, size, func() []T { return BestFirst(find(), *search, name) }, func(item T, current bool) bool {
		icon, text := line(item)
		return Row("", icon, text, current, 0)
	})
	if chosen {
		imgui.CloseCurrentPopup()
		choose(item)
	}
}
