package ui

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/tilemap"
)

var componentIcons = map[string]Icon{"Tilemap": MapIcon, "Sprite": ImageIcon, "Camera": CameraIcon, "Script": ScriptIcon, "SortGroup": LayerIcon}

const gearIcon Icon = "o 8 8 3.4;l 8 2 8 4.5;l 8 11.5 8 14;l 2.8 5 5 6.3;l 11 9.7 13.2 11;l 2.8 11 5 9.7;l 11 6.3 13.2 5"

// IconOfType stands for a kind of component.
func IconOfType(t *scene.Type) Icon {
	if icon, ok := componentIcons[t.Name]; ok {
		return icon
	}
	return gearIcon
}

// IconOfEntity stands for what an entity mainly is.
func IconOfEntity(e *scene.Entity) Icon {
	if e.Prefab() != "" {
		return PrefabIcon
	}
	if m := scene.Get[*tilemap.Tilemap](e); m != nil && m.IsLayer() {
		return LayerIcon
	}
	icon := EntityIcon
	for _, c := range e.Components() {
		if icon == EntityIcon || icon == gearIcon || icon == ScriptIcon && IconOfType(c.Type()) != gearIcon {
			icon = IconOfType(c.Type())
		}
	}
	return icon
}

// Categories lists the kinds of component on offer under each heading, both in order of name.
func Categories() [][]*scene.Type {
	var all [][]*scene.Type
	for _, t := range slices.SortedStableFunc(slices.Values(scene.Types()), func(a, b *scene.Type) int { return strings.Compare(a.Category, b.Category) }) {
		if t.Category == "" {
			continue
		}
		if len(all) == 0 || all[len(all)-1][0].Category != t.Category {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], t)
	}
	return all
}

// HasExtension says whether a file's name ends in one of some extensions, in any letter case.
func HasExtension(path field.Path, extensions ...string) bool {
	return slices.ContainsFunc(extensions, func(end string) bool { return strings.HasSuffix(strings.ToLower(string(path)), end) })
}

// MenuItem is a line in a menu, with its help. Its label is the program's own text.
func MenuItem(label, shortcut, help string, enabled bool) bool {
	chosen := imgui.MenuItemBoolV(label, shortcut, false, enabled)
	Observe(label)
	Tooltip(help, "")
	return chosen
}

// Submenu draws a menu inside another while it is open. Its label is the program's own text.
func Submenu(label string, inside func()) {
	if !imgui.BeginMenu(label) {
		Observe(label + " menu")
		return
	}
	inside()
	imgui.EndMenu()
}

// Menu is Popup with its lines spaced as the menu bar's are.
func Menu(id string, draw func()) {
	Popup(id, func() {
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, PxV(8, 8))
		draw()
		imgui.PopStyleVar()
	})
}

// Notice is wrapped text after a warning sign.
func Notice(color Color, text string) {
	WarningIcon.Inline(color)
	imgui.SameLineV(0, Px(4))
	PushFont(Regular, .93)
	Wrapped(color, text)
	Observe(text)
	imgui.PopFont()
}

// EmptyState fills a panel that has nothing to show: an icon over short lines, the first the strongest.
func EmptyState(icon Icon, lines ...string) {
	middle := imgui.CursorScreenPos().Add(V(imgui.ContentRegionAvail().X/2, min(imgui.ContentRegionAvail().Y/4, Px(70))))
	icon.Draw(middle, Px(30), DimInk.Alpha(.6))
	for i, line := range lines {
		color := DimInk
		if i == 0 {
			color = Ink
		}
		line = Shortened(line, imgui.ContentRegionAvail().X)
		DrawText(middle.Add(V(-float32(int(TextSize(line).X/2)), Px(34+20*float32(i)))), color, line)
	}
}

// Choose draws a popup's search box over a list of so many lines, and gives the one that
// was clicked, or the first on Enter, or -1. Count runs after the search is edited.
func Choose(search *string, count func() int, line func(i int) (Icon, string)) int {
	chosen, width := -1, Px(240)
	if imgui.IsWindowAppearing() {
		*search = ""
		imgui.SetKeyboardFocusHere()
	}
	Search("search", search, width)
	lines := count()
	if lines > 0 && imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) {
		chosen = 0
	}
	if imgui.BeginChildStrV("lines", V(width, Px(240)), 0, 0) {
		Clipped(lines, -1, func(i int) {
			imgui.PushIDInt(int32(i))
			if icon, text := line(i); Row("line", icon, text, false, 0) {
				chosen = i
			}
			imgui.PopID()
		})
		if lines == 0 {
			Dim("Nothing matches.")
		}
	}
	imgui.EndChild()
	if chosen >= 0 {
		imgui.CloseCurrentPopup()
	}
	return chosen
}

// Popup draws a popup while it is open. Esc closes it.
func Popup(id string, draw func()) {
	if !imgui.BeginPopup(id) {
		return
	}
	if draw(); imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}
