package files

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tilewright/ui"
	"tilewright/world/field"
	"tilewright/world/scene"
	"tilewright/world/stage/text"
)

// Library is the project's files, with their thumbnails.
type Library struct {
	*Index
	Thumbnails *Thumbnails
}

// IconOf is the icon for a kind of file.
func IconOf(path field.Path) ui.Icon {
	switch {
	case path.Is(field.ImageExtensions...):
		return ui.ImageIcon
	case path.Is(field.SoundExtensions...):
		return ui.SoundIcon
	case path.Is(scene.PrefabExtension):
		return ui.PrefabIcon
	case path.Is(ScriptExtension):
		return ui.ScriptIcon
	case path.Is(OpenedExtensions...):
		return ui.MapIcon
	}
	return ui.FileIcon
}

// cards draws files as rows of thumbnails, skipping rows that are out of view. It calls item after each file, while
// that file is ImGui's last item.
func (l Library) cards(c *ui.Context, paths []field.Path, cursor ui.Cursor, item func(path field.Path, clicked bool)) {
	card, side := ui.PxV(96, 90), ui.Px(64)
	across := max(int(imgui.ContentRegionAvail().X/card.X), 1)
	context := field.Context{Dir: c.Editor.Project.Dir}
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{})
	defer imgui.PopStyleVar()
	cursor.Reveal(across, card.Y)
	ui.Clipped((len(paths)+across-1)/across, card.Y, func(row int) {
		for i := row * across; i < min((row+1)*across, len(paths)); i++ {
			ui.SameLineAfterFirst(i%across, ui.DefaultGap)
			imgui.PushIDInt(int32(i))
			lit := i == cursor.Index || cursor.Index < 0 && string(paths[i]) == c.Editor.Path()
			clicked := imgui.SelectableBoolV("", lit, imgui.SelectableFlagsNoAutoClosePopups, card)
			low := ui.V(ui.ItemCenter().X-side/2, imgui.ItemRectMin().Y+ui.Px(4))
			if picture := l.Thumbnails.Of(paths[i]); picture != nil {
				c.Pictures.Fit(picture, low, low.Add(ui.V(side, side)), ui.White)
			} else {
				IconOf(paths[i]).Draw(low.Add(ui.V(side, side).Div(2)), side*.55, ui.DimInk)
			}
			ui.PushFont(ui.Regular, .87)
			name := ui.Shortened(filepath.Base(string(paths[i])), card.X-ui.Px(6))
			ui.DrawText(ui.V(ui.ItemCenter().X-ui.TextSize(name).X/2, imgui.ItemRectMax().Y-ui.Px(11)), ui.Ink, name)
			imgui.PopFont()
			ui.Tooltip(context.Relative(paths[i]), "")
			item(paths[i], clicked)
			imgui.PopID()
		}
	})
}

func (l Library) matching(c *ui.Context, search string, extensions []string) []field.Path {
	context := field.Context{Dir: c.Editor.Project.Dir}
	found := slices.DeleteFunc(slices.Clone(l.Files()), func(path field.Path) bool {
		return extensions != nil && !path.Is(extensions...) || search != "" && !ui.Matches(context.Relative(path), search)
	})
	return ui.BestFirst(found, search, func(path field.Path) string {
		name, _, _ := strings.Cut(filepath.Base(string(path)), ".")
		if strings.Contains(search, ".") {
			name = filepath.Base(string(path))
		}
		return name
	})
}

// Project is the panel that lists the project's folder.
type Project struct {
	Library
	// Place puts an image or a prefab in the scene.
	Place func(field.Path)
	// Edit opens a script in the user's text editor.
	Edit   func(field.Path)
	search string
}

// NewScriptAction names the action that the panel has a button for.
const NewScriptAction = "New Script…"

// Draw implements ui.Panel.
func (p *Project) Draw(c *ui.Context) {
	ui.Search("project", &p.search, ui.Px(220))
	paths := p.matching(c, p.search, nil)
	cursor := ui.SearchCursor(len(paths))
	if cursor.Entered {
		p.use(c, paths[cursor.Index])
	}
	ui.Tooltip("Searches the project's files by name. Enter opens or places the highlighted file.", "Up and Down")
	imgui.SameLine()
	c.ActionChip(NewScriptAction, NewScriptAction)
	imgui.SameLineV(0, ui.Px(12))
	ui.Dim(ui.Shortened(filepath.Base(c.Editor.Project.Dir)+" · drag an image into the scene for a sprite, or onto the palette for a tileset", imgui.ContentRegionAvail().X))
	ui.Tooltip(c.Editor.Project.Dir, "")
	defer imgui.EndChild()
	if !imgui.BeginChildStr("files") {
		return
	}
	if len(paths) == 0 {
		ui.Dim("No images, sounds, scenes, prefabs or scripts. Drop files on the window to add them.")
	}
	p.cards(c, paths, cursor, func(path field.Path, _ bool) {
		c.DragSource(ui.Dragged{File: path}, filepath.Base(string(path)))
		if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
			p.use(c, path)
		}
	})
}

// use opens a scene or a script, plays a sound, or puts an image or a prefab in the scene that is open.
func (p *Project) use(c *ui.Context, path field.Path) {
	switch {
	case path.Is(OpenedExtensions...):
		c.Open(string(path))
	case path.Is(ScriptExtension):
		p.Edit(path)
	case path.Is(field.SoundExtensions...):
		c.TogglePreview(path)
	case !path.Is(text.Extensions...):
		p.Place(path)
	}
}

// Picker is the dialog that picks one of the project's files.
type Picker struct {
	Library
	// Browser is for a file outside the project.
	Browser *Dialog

	open          bool
	title, search string
	extensions    []string
	then          func(field.Path)
}

// Ask opens the dialog.
func (p *Picker) Ask(title string, extensions []string, then func(field.Path)) {
	p.open, p.title, p.extensions, p.then = true, title, extensions, then
}

// Asking reports whether the dialog is open, or the one that Browse… leads to.
func (p *Picker) Asking() bool { return p.open || p.Browser.open }

// Draw draws the dialog if it is open.
func (p *Picker) Draw(c *ui.Context) {
	if p.then == nil {
		return
	}
	ui.Modal(p.title, &p.open, ui.Px(630), func() {
		ui.PopupSearch("pick", &p.search, -1)
		paths := p.matching(c, p.search, p.extensions)
		cursor := ui.SearchCursor(len(paths))
		pick := func(path field.Path) {
			p.open = false
			p.then(path)
		}
		ui.Child("files", ui.V(0, min(ui.Px(280), imgui.MainViewport().Size().Y/2)), func() {
			if len(paths) == 0 {
				ui.Dim("Nothing of this kind in the project's folder.")
			}
			p.cards(c, paths, cursor, func(path field.Path, clicked bool) {
				if clicked {
					pick(path)
				}
			})
		})
		if cursor.Entered {
			pick(paths[cursor.Index])
		} else if answer := ui.Buttons("Cancel", "Browse…"); answer >= 0 {
			p.open = false
			if answer == 1 {
				p.Browser.AskToOpen(p.title+" ", c.Editor.Project.Dir, p.extensions, p.then)
			}
		}
	})
}
